/** The contracts that both generations of the SDK export alike. */
import { CONTRACTS } from '../upstream/contracts';

export const LeaderDefaultInitialSchema = CONTRACTS.LeaderDefaultInitialSchema();
export const LeaderDefaultOutputSchema = CONTRACTS.LeaderDefaultOutputSchema();
export const SimulatorLeaderInitialSchema = CONTRACTS.SimulatorLeaderInitialSchema();
export const SimulatorLeaderOutputSchema = CONTRACTS.SimulatorLeaderOutputSchema();
export const RpLeaderInitialSchema = CONTRACTS.RpLeaderInitialSchema();
export const RpLeaderOutputSchema = CONTRACTS.RpLeaderOutputSchema();
export const RpWriterInitialSchema = CONTRACTS.RpWriterInitialSchema();
export const RpWriterOutputSchema = CONTRACTS.RpWriterOutputSchema();
export const WriterInitialSchema = CONTRACTS.WriterInitialSchema();
export const WriterPayloadSchema = CONTRACTS.WriterPayloadSchema();
export const WriterOutputSchema = CONTRACTS.WriterOutputSchema();
export const InlineEditorInitialSchema = CONTRACTS.InlineEditorInitialSchema();
export const InlineEditorPayloadSchema = CONTRACTS.InlineEditorPayloadSchema();
export const InlineEditorOutputSchema = CONTRACTS.InlineEditorOutputSchema();
export const RetrievalInitialSchema = CONTRACTS.RetrievalInitialSchema();
export const RetrievalOutputSchema = CONTRACTS.RetrievalOutputSchema();
export const ResearcherInitialSchema = CONTRACTS.ResearcherInitialSchema();
export const DirectorOutputSchema = CONTRACTS.DirectorOutputSchema();
export const SubjectSimulatorInitialSchema = CONTRACTS.SubjectSimulatorInitialSchema();
export const SubjectSimulatorOutputSchema = CONTRACTS.SubjectSimulatorOutputSchema();
export const MemoryCuratorInitialSchema = CONTRACTS.MemoryCuratorInitialSchema();
export const MemoryCuratorOutputSchema = CONTRACTS.MemoryCuratorOutputSchema();
export const SessionSummarizerInitialSchema = CONTRACTS.SessionSummarizerInitialSchema();
export const SessionSummarizerOutputSchema = CONTRACTS.SessionSummarizerOutputSchema();
