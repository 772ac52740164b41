export const changes = {
  'changes.none': ['No changes are waiting', '没有待处理的修改'],
  'changes.noneHint': [
    'What the agent changes stays here until it is applied to the disk.',
    '智能体的修改在写入磁盘之前会保留在这里。',
  ],
  'changes.pending_one': ['{{count}} file, not on the disk yet', '{{count}} 个文件尚未写入磁盘'],
  'changes.pending_other': ['{{count}} files, not on the disk yet', '{{count}} 个文件尚未写入磁盘'],
  'changes.applyAll': ['Apply all', '全部应用'],
  'changes.applyFile': ['Apply this file', '应用此文件'],
  'changes.discardAll': ['Discard all', '全部放弃'],
  'changes.discardFile': ['Discard this file', '放弃此文件'],
  'changes.discards': ['Discarded', '已放弃的修改'],
  'changes.discarded.files': ['Discarded: {{names}}', '已放弃：{{names}}'],
  'changes.discarded.hunk': ['Discarded one change in {{names}}', '已放弃 {{names}} 中的一处修改'],
  'changes.discarded.rewind': ['Rewound: {{names}}', '已回退：{{names}}'],
  'changes.bringBack': ['Bring back', '找回'],
  'changes.nowDirectory': ['Now a directory', '变为目录'],
  'changes.nowFile': ['Now a file', '变为文件'],
  'changes.losesMode': [
    'The browser has to write this file anew, so it loses its permissions, such as the executable bit.',
    '浏览器只能重新写入此文件，因此它会丢失原有权限（例如可执行权限）。',
  ],
  'changes.leaves': [
    'These stay where they are, since they are hidden, are .git, or have a name that the browser blocks: {{names}}',
    '以下内容将留在原处，因为它们已被隐藏、是 .git，或其名称被浏览器禁用：{{names}}',
  ],
  'changes.left': [
    'Not removed, since something else is in it, perhaps a link or a name that the browser does not show: {{names}}',
    '未删除，因为其中还有其他内容（可能是链接或浏览器不显示的名称）：{{names}}',
  ],
  'changes.mayHoldUnseen': [
    'The browser shows neither symbolic links nor some names. Any of those stay where they are, with their directory.',
    '浏览器不显示符号链接和某些名称。如有这类内容，它们会连同所在目录留在原处。',
  ],
  'changes.stayed': [
    'Left as they are, since something that came later is in them or in their way: {{names}}',
    '以下内容保持原样，因为之后添加的内容在其中或占用了其位置：{{names}}',
  ],
  'changes.inPart': ['Not all was written. {{cause}}', '未能全部写入。{{cause}}'],
  'changes.created': ['New', '新建'],
  'changes.deleted': ['Deleted', '删除'],
  'changes.renamed': ['Renamed', '重命名'],
  'changes.sensitive': ['Sensitive', '敏感'],
  'changes.sensitiveHint': [
    'Programs run this file, or agents obey it, without your opening it.',
    '即使你不打开，程序也会运行此文件，或智能体会遵循其内容。',
  ],
  'changes.binary': ['Binary file: {{from}} → {{to}} bytes', '二进制文件：{{from}} → {{to}} 字节'],
  'changes.noNewline': ['No line ending at the end of the file', '文件末尾没有换行'],
  'changes.moreLines_one': ['Show {{count}} more line', '显示更多（还有 {{count}} 行）'],
  'changes.moreLines_other': ['Show more ({{count}} lines left)', '显示更多（还有 {{count}} 行）'],
  'changes.moreFiles_one': ['Show {{count}} more file', '显示更多（还有 {{count}} 个文件）'],
  'changes.moreFiles_other': ['Show more ({{count}} files left)', '显示更多（还有 {{count}} 个文件）'],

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
  'changes.undo': ['Undo', '撤销'],
  'changes.noHistory': ['Nothing has been written yet', '尚未写入任何内容'],
  'changes.noHistoryHint': [
    'Each turn that changes the disk is listed here, and can be undone.',
    '每一轮对磁盘的修改都会列在这里，并且可以撤销。',
  ],
  'changes.conflictTitle': ['Later edits are in the way', '后来的编辑与撤销冲突'],
  'changes.conflictText': [
    'These files were edited again where the agent changed them, so nothing has been undone yet. Each diff shows what restoring the old version would do. A file that you leave unticked stays as it is.',
    '这些文件在智能体修改过的位置又被编辑过，因此尚未撤销任何内容。下面的差异显示恢复旧版本会带来的变化。未勾选的文件将保持原样。',
  ],
  'changes.restoreAnyway': ['Restore anyway', '仍然恢复'],
  'changes.undoRest': ['Keep these, undo the rest', '保留这些，撤销其余'],
  'changes.undoOverwriting': ['Undo, overwriting ticked files', '撤销并覆盖勾选的文件'],

  'folders.sayWhich': ['Choose the folder…', '选择文件夹…'],
  'folders.whichIs': ['Which folder is “{{folder}}”?', '哪个文件夹是“{{folder}}”？'],
  'folders.whichIsText': [
    'These changes came with a backup or from another device, and two projects can have the same name. The chat gets to write to the folder that you choose.',
    '这些修改来自备份或另一台设备，而不同的项目可能同名。此对话将获得所选文件夹的写入权限。',
  ],
  'folders.whereIs': ['Where is “{{folder}}” now?', '“{{folder}}”现在在哪里？'],
  'folders.whereIsText': [
    'Its drafts and undo history go to the folder that you choose, and the chat gets to write to it.',
    '其草稿和撤销记录将归入所选文件夹，此对话也将获得该文件夹的写入权限。',
  ],
  'folders.itIs': ['It is {{folder}}', '就是 {{folder}}'],
  'folders.pickIt': ['Pick it on the disk…', '在磁盘上选择…'],

  'errors.folder_missing': [
    'The folder “{{folder}}” is missing: it was moved, renamed or deleted.',
    '找不到文件夹“{{folder}}”：它已被移动、重命名或删除。',
  ],
  'errors.folder_unknown': [
    'These changes were made in a folder called “{{folder}}” that this browser does not know yet.',
    '这些修改是在名为“{{folder}}”的文件夹中进行的，此浏览器还不认识该文件夹。',
  ],
  'errors.two_drafts': [
    'A chat has two drafts of {{path}}. Apply or discard one of them first.',
    '某个对话中有 {{path}} 的两份草稿，请先应用或放弃其中一份。',
  ],
  'errors.restore_collides': [
    '{{path}} has changed in the same place since, so nothing was brought back.',
    '{{path}} 的同一位置之后又被修改过，因此未找回任何内容。',
  ],
  'errors.deleted_since_read': [
    '{{path}} was deleted after the agent read it, so it was not made again.',
    '{{path}} 在智能体读取之后已被删除，因此未重新创建。',
  ],
  'errors.link_in_way': [
    '{{path}} is a symbolic link, which the browser can neither follow nor replace.',
    '{{path}} 是符号链接，浏览器既无法跟随也无法替换它。',
  ],
  'errors.not_empty': ['The directory {{path}} still holds something.', '目录 {{path}} 中仍有其他内容。'],
  'errors.name_too_long': [
    '“{{name}}…” is too long for a name: the limit is {{limit}} bytes.',
    '“{{name}}…”作为名称过长：上限为 {{limit}} 字节。',
  ],
  'errors.nothing_movable': [
    'All that is in that directory is hidden, is .git, or has a name that the browser blocks: {{names}}',
    '该目录中的所有内容都已被隐藏、是 .git，或其名称被浏览器禁用：{{names}}',
  ],
  'errors.draft_moved': [
    '{{path}} was changed in the draft meanwhile, so nothing was changed.',
    '{{path}} 在此期间已在草稿中被修改，因此未做任何更改。',
  ],
  'errors.file_busy': [
    'Another change to {{path}} waits for your decision, so nothing was changed.',
    '对 {{path}} 的另一项修改正在等待你的决定，因此未做任何更改。',
  ],
} as const;
