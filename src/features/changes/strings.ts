export const changes = {
  'changes.discarded.files': ['Discarded: {{names}}', '已放弃：{{names}}'],
  'changes.discarded.hunk': ['Discarded one change in {{names}}', '已放弃 {{names}} 中的一处修改'],
  'changes.discarded.rewind': ['Rewound: {{names}}', '已回退：{{names}}'],
  'changes.fate.standing_one': ['Changed on disk: {{names}}', '已修改磁盘上的 {{count}} 个文件：{{names}}'],
  'changes.fate.standing_other': [
    'Changed {{count}} files on disk: {{names}}',
    '已修改磁盘上的 {{count}} 个文件：{{names}}',
  ],
  'changes.fate.undone': ['Undone: {{names}}', '已撤销：{{names}}'],
  'changes.fate.elsewhere': ['Undone in another copy: {{names}}', '已在另一份副本中撤销：{{names}}'],
  'changes.fate.unchanged': [
    'Already as before, so not written: {{names}}',
    '已是原样，因此未写入：{{names}}',
  ],
  'changes.fate.stays': [
    'Kept, since it holds something else: {{names}}',
    '已保留，因为其中还有其他内容：{{names}}',
  ],
  'changes.lostModes': [
    'The browser had to write these anew, so they lost their permissions, such as the executable bit: {{names}}',
    '浏览器只能重新写入以下文件，因此它们丢失了原有权限（例如可执行权限）：{{names}}',
  ],
  'changes.redoConflictText': [
    'These files were edited since the undo, in the same places, so nothing has been redone yet. Each diff shows what writing the agent’s version again would do. A file that you leave unticked stays as it is.',
    '撤销之后，这些文件的相同位置又被编辑过，因此尚未重做任何内容。下面的差异显示重新写入智能体的版本会带来的变化。未勾选的文件将保持原样。',
  ],
  'changes.redoRest': ['Keep these, redo the rest', '保留这些，重做其余'],
  'changes.redoOverwriting': ['Redo, overwriting ticked files', '重做并覆盖勾选的文件'],

  'errors.restore_collides': [
    '{{path}} has changed in the same place since, so nothing was brought back.',
    '{{path}} 的同一位置之后又被修改过，因此未找回任何内容。',
  ],
  'errors.draft_changed': [
    'The draft changed after it was shown. Look at it again.',
    '草稿在显示之后发生了变化，请重新查看。',
  ],
  'errors.nothing_to_undo': ['There is nothing to undo.', '没有可撤销的内容。'],
  'errors.edit_waits': [
    'A change to {{path}} waits for your approval. Keep your edits for later, decide on that change, and then save.',
    '对 {{path}} 的一处修改正等待你批准。请先把编辑留待稍后，处理该修改后再保存。',
  ],
  'errors.nothing_to_redo': ['There is nothing to redo.', '没有可重做的内容。'],
  'errors.whole_file_only': [
    '{{path}} is not UTF-8, so it can be applied or discarded only as a whole.',
    '{{path}} 不是 UTF-8 编码，只能整体应用或放弃。',
  ],

  'review.showAll': ['Show all', '显示全部'],
  'review.tree': ['Changed files', '已修改的文件'],
  'review.split': ['Side by side', '并排显示'],
  'review.applyHunk': ['Apply this change', '应用此处修改'],
  'review.discardHunk': ['Discard this change', '放弃此处修改'],
  'review.edit': ['Edit before applying', '应用前编辑'],
  'review.comment': ['Comment', '评论'],
  'review.commentHint': ['What should the agent change here?', '希望智能体在这里改什么？'],
  'review.addComment': ['Add comment', '添加评论'],
  'review.removeComment': ['Remove this comment', '删除此评论'],
  'review.comments_one': ['{{count}} comment', '{{count}} 条评论'],
  'review.comments_other': ['{{count}} comments', '{{count}} 条评论'],
  'review.sendComments': ['Ask for these changes', '请智能体修改'],
  'review.conflict': [
    'This file changed on disk in the same place, so it was not written. The disk’s change is shown first, and the draft’s below it.',
    '此文件在磁盘上的同一位置也被修改过，因此未写入。上方是磁盘上的修改，下方是草稿中的修改。',
  ],
  'review.keepDisk': ['Keep the disk’s', '保留磁盘版本'],
  'review.preferDraft': ['Compare the draft with the disk', '将草稿与磁盘版本对比'],
  'review.redo': ['Redo', '重做'],
  'review.expired': ['Too old to undo', '已无法撤销'],
  'review.expiredHint': [
    'The journal keeps the newest {{megabytes}} MB of changes. These are older.',
    '日志只保留最近 {{megabytes}} MB 的修改，这些修改已超出范围。',
  ],
  'review.ownEdit': ['Your edit', '你的编辑'],

  'edit.leaving': ['Your edits are not saved.', '你的编辑尚未保存。'],
  'edit.later': ['Keep for later', '留待稍后'],
  'edit.goOn': ['Keep editing', '继续编辑'],
} as const;
