/** What the extension and the preview page tell each other. */
import type {
  Language,
  ProfileEntry,
  ProfileOrigin,
  ProfilePreview,
  ProfilePreviewInput,
  ProfileSchemas,
} from '../../../server/src/protocol';

/** What the author has set in the panel. For the rest, the engine uses samples and the saved settings. */
export type PanelInputs = Omit<ProfilePreviewInput, 'target' | 'system' | 'timeout' | 'tokenizer' | 'diff' | 'summary'>;

export interface PanelFailure {
  readonly code: string;
  readonly message: string;
  readonly origin?: ProfileOrigin;
}

export interface PanelState {
  readonly language: Language;
  readonly profile: ProfileEntry;
  /** The page reads the inputs from the first state only. After that, its own copy is newer. */
  readonly inputs: PanelInputs;
  readonly isBusy: boolean;
  /** A source has unsaved edits that the render lacks. */
  readonly isEdited?: boolean;
  /** A source file that has changed on disk, while the editor (and so the render) still has its earlier text. */
  readonly notReloaded?: string | null;
  /** The name of the file that the panel was opened for, if that file is gone and `profile` has replaced it. */
  readonly replaces?: string;
  /** The last good render. It is old when there is a `failure`. */
  readonly preview?: ProfilePreview;
  readonly failure?: PanelFailure;
  /** The schemas of the profile's inputs. They may be known even when the run failed. */
  readonly schemas?: ProfileSchemas;
  /** The render of the system version with the same inputs. Present once the page has asked to compare. */
  readonly system?: { readonly preview?: ProfilePreview; readonly failure?: PanelFailure };
}

export type PanelRequest =
  | {
      readonly kind:
        'ready' | 'refresh' | 'toggleTokenizer' | 'compareSources' | 'previewOverride' | 'saveAsTest' | 'reload';
    }
  | { readonly kind: 'inputs'; readonly inputs: PanelInputs }
  | { readonly kind: 'compare'; readonly isWanted: boolean }
  | { readonly kind: 'copy'; readonly format: 'text' | 'json' }
  | { readonly kind: 'reveal'; readonly origin: ProfileOrigin; readonly keepFocus: boolean };
