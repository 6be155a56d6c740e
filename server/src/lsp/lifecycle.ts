import {
  ErrorCodes,
  Message,
  ResponseError,
  type MessageStrategy,
  type MessageWriter,
  type ResponseMessage,
} from 'vscode-languageserver/node';

type Phase = 'new' | 'serving' | 'shut down';

function objectionTo(method: string, phase: Phase): ResponseError | undefined {
  if (phase === 'new') {
    return method === 'initialize'
      ? undefined
      : new ResponseError(ErrorCodes.ServerNotInitialized, 'The first request must be "initialize".');
  }
  return phase === 'serving' && method !== 'initialize'
    ? undefined
    : new ResponseError(ErrorCodes.InvalidRequest, `The server is ${phase}, and takes no "${method}".`);
}

/** Refuses all but `exit` before `initialize` and after `shutdown`. The protocol demands it; the library does not. */
export function lifecycle(writer: MessageWriter): MessageStrategy {
  let phase: Phase = 'new';
  return {
    handleMessage(message, next) {
      if (Message.isNotification(message) && phase !== 'serving' && message.method !== 'exit') return;
      if (!Message.isRequest(message)) return next(message);
      const error = objectionTo(message.method, phase)?.toJson();
      if (error) {
        const response: ResponseMessage = { jsonrpc: '2.0', id: message.id, error };
        return void writer.write(response);
      }
      phase = message.method === 'shutdown' ? 'shut down' : 'serving';
      next(message);
    },
  };
}
