export const backup = {
  'settings.data': ['Data and backup', '数据与备份'],

  'mirror.title': ['Mirror folder', '镜像文件夹'],
  'mirror.hint': [
    'A running copy of everything, without keys, in a folder of yours. If the browser is ever wiped, pick that folder again and it all comes back. In a synced folder it also keeps your computers in step.',
    '在你指定的文件夹中持续保存全部内容的副本（不含密钥）。即使浏览器数据被清除，重新选择该文件夹即可全部恢复。放在同步盘中，还能让多台电脑保持一致。',
  ],
  'mirror.choose': ['Choose a mirror folder…', '选择镜像文件夹…'],
  'mirror.change': ['Choose another…', '更换文件夹…'],
  'mirror.orDrop': ['or drop one here', '或拖到这里'],
  'mirror.syncNow': ['Sync now', '立即同步'],
  'mirror.turnOff': ['Turn off', '关闭镜像'],
  'mirror.noPicker': [
    'This browser cannot write to a folder on your disk. Export a backup from time to time instead.',
    '此浏览器无法写入磁盘上的文件夹，请改为定期导出备份。',
  ],
  'mirror.off': ['Kept only in this browser', '仅保存在此浏览器中'],
  'mirror.last': ['Mirrored {{time}}', '镜像于 {{time}}'],
  'mirror.current': ['Up to date', '已是最新'],
  'mirror.working_one': ['Syncing: {{count}} chat here so far', '同步中：目前有 {{count}} 个对话'],
  'mirror.working_other': ['Syncing: {{count}} chats here so far', '同步中：目前有 {{count}} 个对话'],
  'mirror.waiting_one': ['{{count}} change to write', '{{count}} 项更改待写入'],
  'mirror.waiting_other': ['{{count}} changes to write', '{{count}} 项更改待写入'],
  'mirror.troubled': ['The mirror needs attention', '镜像需要处理'],
  'mirror.failing': ['Your work is not being mirrored. {{cause}}', '你的工作目前没有被镜像。{{cause}}'],
  'mirror.reconnect': ['Allow the mirror', '重新授权镜像'],
  'mirror.skipped_one': [
    '{{count}} file was skipped. It may still be arriving, and is tried again each time.',
    '已跳过 {{count}} 个文件。它们可能仍在同步中，之后每次都会重试。',
  ],
  'mirror.skipped_other': [
    '{{count}} files were skipped. They may still be arriving, and are tried again each time.',
    '已跳过 {{count}} 个文件。它们可能仍在同步中，之后每次都会重试。',
  ],

  'backup.title': ['Backup file', '备份文件'],
  'backup.hint': [
    'Everything but keys and folder permissions, as one ZIP file. Folders in browser storage are in it, without their secret files and git history. Importing adds what is missing, and deletes nothing.',
    '除密钥和文件夹授权外的全部内容，打包为一个 ZIP 文件。浏览器存储中的文件夹也包含在内，但不含机密文件和 git 历史。导入只补充缺少的内容，不会删除任何东西。',
  ],
  'backup.export': ['Export a backup', '导出备份'],
  'backup.import': ['Import a backup…', '导入备份…'],
  'backup.exported': ['Exported {{name}} ({{size}}).', '已导出 {{name}}（{{size}}）。'],
  'backup.imported': [
    'Imported. Records added: {{added}}. Updated: {{updated}}. Left as they were: {{unchanged}}.',
    '导入完成。新增 {{added}} 条记录，更新 {{updated}} 条，{{unchanged}} 条保持不变。',
  ],

  'restore.title': ['Finish the restore', '完成恢复'],
  'restore.hint': [
    'A backup can come from anyone, so these parts of it are not in effect yet. If it is your own, restore them all.',
    '备份可能来自任何人，因此以下内容尚未生效。如果这是你自己的备份，全部恢复即可。',
  ],
  'restore.instructs': ['Would instruct the agent ({{total}})', '会向智能体下达指令（{{total}}）'],
  'restore.contacts': ['Would contact a host ({{total}})', '会连接主机（{{total}}）'],
  'restore.permits': ['Would permit something ({{total}})', '会授予权限（{{total}}）'],
  'restore.writes': ['Would change files ({{total}})', '会更改文件（{{total}}）'],
  'restore.all': ['Restore all', '全部恢复'],
  'restore.picked': ['Restore {{picked}} of {{total}}', '恢复 {{picked}} 项，共 {{total}} 项'],
  'restore.dismiss': ['Leave them out', '不恢复'],
  'restore.done': [
    'Restored. Keys and folder permissions are not in a backup, so give them again.',
    '已恢复。备份不含密钥和文件夹授权，请重新提供。',
  ],
  'restore.dismissed': [
    'Left out. Import the backup again to see them again.',
    '已跳过。再次导入该备份即可重新查看。',
  ],

  'import.title': ['Chats from other apps', '来自其他应用的对话'],
  'import.hint': [
    'A chat exported here as JSON, the data export of ChatGPT or Claude (the ZIP file, or its conversations.json), or .jsonl logs of Claude Code, Codex and pi. Branches and tool calls are kept, and you can continue each chat.',
    '支持从这里导出的 JSON 对话、ChatGPT 或 Claude 的数据导出（ZIP 文件或其中的 conversations.json），以及 Claude Code、Codex 和 pi 的 .jsonl 日志。分支和工具调用都会保留，每个对话都可以继续。',
  ],
  'import.choose': ['Import chats…', '导入对话…'],
  'import.done': [
    'Chats added: {{added}}. Extended: {{extended}}. Already here: {{unchanged}}.',
    '新增 {{added}} 个对话，补充 {{extended}} 个，{{unchanged}} 个已存在。',
  ],
  'import.skipped': ['Left out: {{list}}.', '未导入：{{list}}。'],
  'import.skipped.media_one': ['{{count}} image or other media file', '{{count}} 个图片或其他媒体'],
  'import.skipped.media_other': ['{{count}} images and other media', '{{count}} 个图片或其他媒体'],
  'import.skipped.citations_one': [
    '{{count}} citation or card without its content',
    '{{count}} 处缺少内容的引用或卡片',
  ],
  'import.skipped.citations_other': [
    '{{count}} citations and cards without their content',
    '{{count}} 处缺少内容的引用或卡片',
  ],
  'import.skipped.system_one': ['{{count}} system message', '{{count}} 条系统消息'],
  'import.skipped.system_other': ['{{count}} system messages', '{{count}} 条系统消息'],
  'import.skipped.subAgents_one': ['{{count}} sub-agent message', '{{count}} 条子智能体消息'],
  'import.skipped.subAgents_other': ['{{count}} sub-agent messages', '{{count}} 条子智能体消息'],
  'import.skipped.unknownParts_one': ['{{count}} part of an unknown kind', '{{count}} 处未知类型的内容'],
  'import.skipped.unknownParts_other': ['{{count}} parts of an unknown kind', '{{count}} 处未知类型的内容'],
  'import.skipped.damaged_one': ['{{count}} damaged record', '{{count}} 条损坏的记录'],
  'import.skipped.damaged_other': ['{{count}} damaged records', '{{count}} 条损坏的记录'],
  'import.skipped.empty_one': ['{{count}} empty chat', '{{count}} 个空对话'],
  'import.skipped.empty_other': ['{{count}} empty chats', '{{count}} 个空对话'],

  'storage.title': ['Browser storage', '浏览器存储'],
  'storage.persisted': [
    'Persistent: the browser will not clear it to make room. Clearing site data still erases it.',
    '已持久化：浏览器不会为腾出空间而清除它。但清除网站数据仍会将其删除。',
  ],
  'storage.evictable': [
    'Not persistent: the browser may clear it when the disk runs low.',
    '未持久化：磁盘空间不足时，浏览器可能会清除它。',
  ],
  'storage.refused': [
    'The browser declined to make it persistent. It usually agrees once Deskhand is installed or bookmarked.',
    '浏览器拒绝了持久化请求。安装 Deskhand 或将其加入书签后，通常就会同意。',
  ],
  'storage.persist': ['Ask to keep it', '请求持久保存'],
  'storage.use': ['{{used}} used of {{quota}}', '已使用 {{used}}，共 {{quota}}'],

  'errors.not_a_backup': [
    'This ZIP file is not a Deskhand backup. For another app’s export, use “Import chats”.',
    '此 ZIP 文件不是 Deskhand 的备份。其他应用的导出文件请使用“导入对话”。',
  ],
  'errors.mirror_missing': [
    'The folder “{{folder}}” was moved or deleted, or its drive is not connected.',
    '文件夹“{{folder}}”已被移动或删除，或所在的磁盘未连接。',
  ],
  'errors.mirror_too_deep': [
    '“{{folder}}” is one device’s part of a mirror. Pick the folder above it.',
    '“{{folder}}”只是镜像中属于某台设备的部分，请选择它的上一级文件夹。',
  ],
  'errors.mirror_is_granted': [
    'The agent works in “{{folder}}”. Give the mirror a folder of its own; it may be inside that one.',
    '智能体正在使用“{{folder}}”。请为镜像单独选一个文件夹（可以位于其内部）。',
  ],
} as const;
