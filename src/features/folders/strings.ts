export const folders = {
  'settings.folders': ['Folders', '文件夹'],

  'errors.folder_is_mirror': [
    '“{{folder}}” belongs to the mirror, so it cannot be granted.',
    '“{{folder}}”属于镜像，不能授权给智能体。',
  ],
  'errors.secret_folder': [
    '“{{folder}}” may hold secrets, so it cannot be granted.',
    '“{{folder}}”可能含有机密信息，不能授权。',
  ],
  'errors.import_too_large': [
    'An import can have at most {{files}} files and {{megabytes}} MB.',
    '一次最多导入 {{files}} 个文件、{{megabytes}} MB。',
  ],

  'folders.working': ['Working folder', '工作文件夹'],
  'folders.importHint': [
    'Into browser storage, without .git and node_modules',
    '存入浏览器存储，不含 .git 和 node_modules',
  ],
  'folders.sample': ['Try the sample project', '试用示例项目'],
  'folders.download': ['Download as ZIP', '下载为 ZIP'],
  'folders.makeReadOnly': ['Make it read-only', '设为只读'],
  'folders.makeWritable': ['Allow changes to it', '允许修改'],
  'folders.grantAlways': ['Grant it to every chat', '授权给所有对话'],
  'folders.request': [
    'The agent wants “{{path}}”, which is in no folder that this chat may use. If you allow it, you choose the folder next.',
    '智能体想访问“{{path}}”，但它不在此对话可用的文件夹中。如果允许，接下来请选择对应的文件夹。',
  ],
  'folders.requestKnown': [
    'The agent wants “{{path}}”. This chat may not use the folder “{{folder}}” yet.',
    '智能体想访问“{{path}}”，但此对话尚未获得文件夹“{{folder}}”的授权。',
  ],
  'folders.allowChat': ['Allow for this chat', '仅此对话允许'],
  'folders.allowAlways': ['Always allow', '始终允许'],
  'folders.allowChanges': ['Allow changes', '允许修改'],
  'folders.noneHint': [
    'Grant one to every chat here, or drop one on a chat to grant it there alone.',
    '可在此授权给所有对话，或把文件夹拖到某个对话上，仅授权给该对话。',
  ],
  'folders.grantNew': ['Grant a folder to every chat…', '为所有对话授权文件夹…'],
  'folders.onDisk': ['On your disk', '位于磁盘'],
  'folders.inBrowser': ['In browser storage', '位于浏览器存储'],
  'folders.everyChat': ['Every chat', '所有对话'],
  'folders.noGrants': ['No chat may use it.', '没有对话可以使用它。'],
  'folders.access': ['Access', '权限'],
  'folders.writable': ['Read and write', '读写'],
  'folders.revoke': ['Revoke', '撤回授权'],
  'folders.forget': ['Forget this folder', '忘记此文件夹'],
  'folders.forgetText': [
    'Its grants, its unapplied drafts and its undo history go. The folder on your disk is not touched.',
    '它的授权、未应用的草稿和撤销历史将被删除。磁盘上的文件夹不受影响。',
  ],
  'folders.erase': ['Erase this folder', '清除此文件夹'],
  'folders.eraseText': [
    'Its files will be gone for good, also from the mirror and the devices on it. Download it first if you need them.',
    '其中的文件将被永久清除，镜像及其上的其他设备也不例外。如有需要，请先下载。',
  ],

  'allowed.title': ['Allowed hidden files', '已允许的隐藏文件'],
  'allowed.hint': [
    'The agent can read and change these. Tokens that Deskhand recognises stay covered, and the rest goes to the model.',
    '智能体可以读取和修改这些文件。Deskhand 能识别的令牌仍会被遮盖，其余内容会发送给模型。',
  ],
  'allowed.path': ['Path of a file, such as .env.test', '文件路径，例如 .env.test'],
  'allowed.add': ['Allow file', '允许文件'],

  'held.folderCopies': ['Folder', '文件夹'],
} as const;
