import { brief } from './brief';
import { addInboxTo, init } from './init';
import { list } from './list';
import { mend } from './mend';
import { merge } from './merge';
import { acceptTask, finishTask, listTasks, rejectTask } from './progress';
import { checkChangesForEditor } from './checkChanges';
import { send } from './send';
import { show } from './show';
import { sweep } from './sweep';
import { close, hold, reply } from './thread';
import { wrapUp } from './wrapUp';

export const OPERATIONS = [
  list,
  show,
  send,
  reply,
  close,
  hold,
  sweep,
  brief,
  listTasks,
  finishTask,
  acceptTask,
  rejectTask,
  wrapUp,
  init,
  merge,
  addInboxTo,
  mend,
  checkChangesForEditor,
];
