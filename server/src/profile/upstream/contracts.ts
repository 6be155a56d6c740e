/** The schemas of the builtin profiles. Each is made on demand, because `check` loads this table on every start. */
/* eslint-disable @typescript-eslint/explicit-function-return-type -- The inferred types are the contracts. */
import { Type, type TProperties } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';

const text = () => Type.String();
const maybeText = () => Type.Optional(Type.String());
const texts = () => Type.Array(Type.String());
const empty = () => Type.Object({});
const closed = <Properties extends TProperties>(properties: Properties) =>
  Type.Object(properties, { additionalProperties: false });

const directorOptions = () => ({
  mode: Type.Optional(oneOf(['writing', 'rp', 'analysis'])),
  defaultChapterPath: maybeText(),
});

export const CONTRACTS = {
  LeaderDefaultInitialSchema: empty,
  LeaderDefaultOutputSchema: () => Type.Object({ result: maybeText() }),
  SimulatorLeaderInitialSchema: empty,
  SimulatorLeaderOutputSchema: empty,
  RpLeaderInitialSchema: empty,
  RpLeaderOutputSchema: empty,
  RpWriterInitialSchema: () => closed({}),
  RpWriterOutputSchema: empty,
  WriterInitialSchema: () => closed({}),
  WriterPayloadSchema: () =>
    closed({
      // The writer refuses any path but a Markdown file's, so a sample payload needs this example.
      path: Type.String({ examples: ['manuscript/001-chapter/index.md'] }),
      chapterId: maybeText(),
      context: Type.Optional(
        closed({ lorebookEntries: Type.Optional(texts()), readablePaths: Type.Optional(texts()) }),
      ),
    }),
  WriterOutputSchema: () => Type.Object({ summary: text(), outputPath: maybeText() }),
  InlineEditorInitialSchema: () => closed({}),
  InlineEditorPayloadSchema: () =>
    closed({
      version: Type.Literal(1),
      task: oneOf(['chat', 'rewrite', 'polish', 'expand', 'condense', 'continue_after', 'bridge']),
      targetPath: text(),
      instruction: text(),
      references: Type.Array(
        closed({
          ref: text(),
          path: text(),
          range: Type.Optional(closed({ startLine: Type.Number(), endLine: Type.Number() })),
          match: oneOf(['unique', 'ambiguous', 'unknown']),
          text: text(),
        }),
      ),
    }),
  InlineEditorOutputSchema: () => closed({}),
  RetrievalInitialSchema: () => Type.Object({ prompt: text() }),
  RetrievalOutputSchema: () =>
    Type.Object({
      entries: Type.Array(Type.Object({ path: text(), reason: text(), use: maybeText(), risk: maybeText() })),
      note: maybeText(),
    }),
  ResearcherInitialSchema: () =>
    Type.Object({
      topic: maybeText(),
      goal: maybeText(),
      allowed_domains: Type.Optional(texts()),
      blocked_domains: Type.Optional(texts()),
      default_recency_days: Type.Optional(Type.Integer()),
      source_policy: Type.Optional(oneOf(['balanced', 'primary_sources', 'recent_first'])),
      output_language: maybeText(),
    }),
  DirectorInitialSchema: () => Type.Object({ projectRoot: text(), ...directorOptions() }),
  DirectorOutputSchema: () =>
    closed({
      summary: text(),
      status: oneOf(['completed', 'needs_user', 'blocked']),
      plot_updates: Type.Array(
        closed({
          kind: oneOf(['thread', 'scene']),
          action: oneOf(['created', 'updated', 'read', 'skipped']),
          id: maybeText(),
          title: maybeText(),
          summary: text(),
        }),
      ),
      chapter_plan: text(),
      writer_handoff: text(),
      world_engine_requests: texts(),
      open_questions: texts(),
    }),
  SubjectSimulatorInitialSchema: () => Type.Object({ subjectPath: text(), kind: oneOf(['player', 'npc']) }),
  SubjectSimulatorOutputSchema: () =>
    Type.Object({ visible_response: text(), spoken_dialogue: text(), inner_response: text() }),
  MemoryCuratorInitialSchema: () =>
    Type.Object({
      subjectPath: text(),
      facts: texts(),
      currentMemories: Type.Array(Type.Object({ topic: text(), aliases: Type.Optional(texts()), view: text() })),
    }),
  MemoryCuratorOutputSchema: () =>
    closed({
      patch: Type.Array(closed({ op: text(), path: text(), from: maybeText(), value: Type.Optional(Type.Unknown()) })),
    }),
  SessionSummarizerInitialSchema: () =>
    Type.Object({
      sourceSessionId: Type.Number(),
      trigger: Type.Optional(Type.Literal('afterInvocation')),
      interval: Type.Optional(
        Type.Object({ kind: oneOf(['sourceInvocation', 'dialogueContentTokens']), value: Type.Number() }),
      ),
      maxDialogueContentTokens: Type.Optional(Type.Number()),
    }),
  SessionSummarizerOutputSchema: () => Type.Object({ title: text(), summary: text() }),
};

export type ContractName = keyof typeof CONTRACTS;

/** The contracts that differ when they are imported from the legacy module. */
export const LEGACY_CONTRACTS = {
  DirectorInitialSchema: () => Type.Object({ projectPath: text(), ...directorOptions() }),
};

export function isContractName(name: string): name is ContractName {
  return Object.hasOwn(CONTRACTS, name);
}
