import { changes } from './changes';
import { chat } from './chat';
import { connections } from './connections';
import { data } from './data';
import { deviceModels } from './device-models';
import { documents } from './documents';
import { errors } from './errors';
import { firstRun } from './first-run';
import { folders } from './folders';
import { git } from './git';
import { knowledge } from './knowledge';
import { longChats } from './long-chats';
import { memory } from './memory';
import { models } from './models';
import { review } from './review';
import { sandbox } from './sandbox';
import { settings } from './settings';
import { shell } from './shell';
import { shortcuts } from './shortcuts';
import { skills } from './skills';
import { tools } from './tools';
import { work } from './work';
import { workTools } from './work-tools';
import { workbench } from './workbench';
import { workflows } from './workflows';

/** Each string is `[English, 简体中文]`, so that neither can be missing. `_one` and `_other` follow `count`. */
export const STRINGS = {
  ...shell,
  ...shortcuts,
  ...chat,
  ...tools,
  ...changes,
  ...folders,
  ...sandbox,
  ...review,
  ...git,
  ...settings,
  ...models,
  ...deviceModels,
  ...firstRun,
  ...longChats,
  ...work,
  ...workbench,
  ...workTools,
  ...documents,
  ...knowledge,
  ...memory,
  ...skills,
  ...errors,
  ...data,
  ...connections,
  ...workflows,
} satisfies Record<string, readonly [string, string]>;

type WithoutPlural<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;

export type StringKey = WithoutPlural<keyof typeof STRINGS>;
