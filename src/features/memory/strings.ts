export const memory = {
  'settings.memory': ['Memory', '记忆'],

  'memory.intro': [
    'What the agent knows in every chat. It can propose changes, and only you can approve them.',
    '智能体在每个对话中都知道的内容。它可以提议修改，但只有你能批准。',
  ],
  'memory.toReview': ['{{count}} to review', '{{count}} 条待审'],
  'memory.projectGone': [
    'That project is in the trash or erased. Restoring it brings its memory back.',
    '该项目已在回收站中或已被清除。恢复项目即可找回它的记忆。',
  ],
  'memory.core': ['Core', '核心记忆'],
  'memory.coreHint': [
    'Nothing yet. Up to {{limit}} characters, which are always in the prompt.',
    '暂无内容。最多 {{limit}} 个字符，始终包含在提示词中。',
  ],
  'memory.notes': ['Notes', '笔记'],
  'memory.notesHint': [
    'The agent sees the title and first line of each, and reads the rest when it needs to.',
    '智能体只看到每条笔记的标题和首行，需要时才读取全文。',
  ],
  'memory.addToNote': ['Add to that note', '追加到该笔记'],
  'memory.newNote': ['New note', '新建笔记'],
  'memory.proposal': ['Proposed memory', '提议的记忆'],
  'memory.proposalFor': ['Proposed note: {{title}}', '提议的笔记：{{title}}'],
  'memory.remember': ['Remember', '记住'],
  'memory.forget': ['Forget', '忘记'],
  'memory.discard': ['Discard', '放弃'],

  'tool.read_memory': ['Read a note', '读取笔记'],
  'tool.propose_memory': ['Propose a memory', '提议记忆'],
  'tool.propose_memory.done': ['Proposed to remember: {{names}}', '已提议记住：{{names}}'],

  'errors.memory_too_long': [
    'That is over the limit of {{limit}} characters. Shorten it, or move details into a note.',
    '超过了 {{limit}} 个字符的上限。请精简，或把细节移到笔记中。',
  ],
  'errors.memory_full': [
    'There are {{limit}} notes already. Extend or remove one.',
    '已有 {{limit}} 条笔记。请扩充或移除其中一条。',
  ],
  'errors.memory_backlog': [
    'Too many proposals wait already. Decide on them in Settings, under Memory.',
    '待处理的提议过多，请在“设置 › 记忆”中处理。',
  ],
  'errors.memory_moved': [
    'That proposal has changed meanwhile. Look at it again.',
    '该提议已发生变化，请重新查看。',
  ],
  'errors.unknown_note': ['There is no note "{{title}}".', '没有名为“{{title}}”的笔记。'],
  'errors.note_exists': ['There is a note "{{title}}" already.', '已有名为“{{title}}”的笔记。'],

  'held.memories': ['Memory', '记忆'],
  'held.memories.': ['Core memory', '核心记忆'],
} as const;
