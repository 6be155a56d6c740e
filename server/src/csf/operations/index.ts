import { brief } from './brief';
import { addInboxTo, init } from './init';
import { list } from './list';
import { merge } from './merge';
import { reviewChanges } from './review';
import { send } from './send';
import { sweep } from './sweep';
import { close, hold, reply } from './thread';

export const OPERATIONS = [list, send, reply, close, hold, sweep, brief, init, merge, addInboxTo, reviewChanges];
