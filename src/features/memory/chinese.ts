import type { Chinese } from '@/kit/operation-words';

export const memory: Chinese = {
  operations: {
    read_memory: '读取长期记忆中的一条笔记。',
    propose_memory: '跨对话记住或忘记某事：提议修改长期记忆。用户批准后才生效。',
    decide_memory: '批准或放弃对记忆的修改提议。',
    save_memory: '写入核心记忆或笔记。内容为空则将其移除。',
  },
  phrases: {
    'A title is one line': '标题只能有一行',
    "Default: the chat's project, if it has one": '默认是对话所属的项目（如果有）',
    'Replace the whole text instead of adding to it. With empty text, forget it':
      '替换全部文本而不是追加。文本为空则表示忘记',
    'Of a longer note. Leave out for the short core, which you always see':
      '较长笔记的标题。留空表示始终可见的简短核心记忆',
  },
};
