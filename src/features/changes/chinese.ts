import type { Chinese } from '@/kit/operation-words';

export const changes: Chinese = {
  operations: {
    apply_draft: '按显示时的样子把对话草稿中的文件写入磁盘。此后在磁盘上做的修改会保留。',
    discard_draft: '从对话的草稿中丢弃文件。磁盘不受影响，restore_discard 可以找回它们。',
    apply_hunk: '把草稿文件中的一处修改写入磁盘。该文件的其他修改仍留在草稿中。',
    discard_hunk: '从草稿文件中丢弃一处修改，并告知智能体。restore_discard 可以找回它。',
    restore_discard: '把因丢弃或回退而移出的内容放回对话的草稿。',
    edit_draft:
      '在应用之前替换草稿文件的文本。智能体在此期间的修改会合并进来；无法合并时不会保存，并说明原因。',
    prefer_draft: '以草稿为准解决冲突：差异改为从磁盘上的版本算起。不会写入任何内容。',
    add_line_comment: '评论对话草稿中的某一行。评论会等到发送时才交给智能体。',
    remove_line_comment: '移除尚未发送的行评论。',
    send_line_comments: '把对话的行评论作为一条消息发给智能体。',
    undo_turn:
      '撤销某一轮写入的内容，默认是最近一轮。之后的修改会保留；如有冲突，则不写入并返回冲突。对来自备份的轮次，会先把改动作为 unseen 返回。',
    redo_turn: '重新写入最近一次撤销的内容。与撤销一样，之后的修改会保留。',
    list_ignored_changes: '列出草稿中被 .gitignore 忽略的路径。',
  },
  phrases: {
    'Counted from 0': '从 0 开始计数',
    'A later version that the user has chosen to replace. Null is a file that is gone':
      '用户选择替换的较新版本。null 表示文件已不存在',
    'The bytes that the edit started from': '开始编辑时的字节',
    'As it was shown': '显示时的样子',
    'The unseen changes, as returned, to go ahead with': '确认继续的未查看改动，按返回时的样子填写',
    'Conflicts, as returned, to restore anyway': '仍要恢复的冲突，按返回时的样子填写',
    'Paths of conflicts to leave as they are': '保持原样的冲突路径',
    'Take back all that was asked for from this time on': '撤销从此时间起要求的所有改动',
  },
};
