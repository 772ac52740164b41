export const settings = {
  'settings.general': ['General', '通用'],
  'settings.providers': ['Providers', '服务商'],
  'settings.folders': ['Folders', '文件夹'],
  'settings.tools': ['Tool permissions', '工具权限'],

  'general.language': ['Language', '语言'],
  'general.theme': ['Theme', '主题'],
  'general.theme.system': ['Follow the system', '跟随系统'],
  'general.theme.light': ['Light', '浅色'],
  'general.theme.dark': ['Dark', '深色'],
  'general.defaultMode': ['Mode for new chats', '新对话的模式'],
  'general.stepLimit': ['Step limit', '步数上限'],
  'general.stepLimit.hint': [
    'Model calls in one turn before the run pauses.',
    '一轮中调用模型达到此次数后暂停运行。',
  ],
  'general.outputLimit': ['Tool output limit', '工具输出上限'],
  'general.outputLimit.hint': [
    'Characters in one result. Lower it for a small context window.',
    '单个结果的字符数。上下文窗口较小时请调低。',
  ],
  'general.instructions': ['Your instructions', '你的指令'],
  'general.instructions.hint': [
    'Every chat gets these, beside the working folder’s AGENTS.md.',
    '每个对话都会收到这些指令，以及工作文件夹中的 AGENTS.md。',
  ],
  'general.secretPatterns': ['More files to hide', '额外隐藏的文件'],
  'general.secretPatterns.hint': [
    'One pattern a line, as in .gitignore. Environment files, private keys and credential files are hidden already. To allow one, go to Folders.',
    '每行一个模式，语法同 .gitignore。环境变量文件、私钥和凭据文件默认隐藏，可在“文件夹”中逐个允许。',
  ],
  'general.savedOnLeaving': ['A field is stored when you leave it.', '离开输入框时自动保存。'],

  'providers.none': ['No provider yet', '还没有服务商'],
  'providers.add': ['Add a provider', '添加服务商'],
  'providers.custom': ['OpenAI-compatible endpoint', 'OpenAI 兼容接口'],
  'providers.customHint': ['Any server that accepts calls from a browser.', '任何允许浏览器调用的服务器。'],
  'providers.baseUrl': ['Base URL', '基础 URL'],
  'providers.apiKey': ['API key', 'API 密钥'],
  'providers.apiKeyHint': [
    'Kept in this browser, and sent only to this server. A local server may need none.',
    '只保存在此浏览器中，且只发送给该服务器。本地服务器可能不需要。',
  ],
  'providers.apiKeyKept': [
    'Leave it empty to keep the stored key. Changing the host drops that key.',
    '留空则保留已保存的密钥。更换主机会清除该密钥。',
  ],
  'providers.model': ['Model', '模型'],
  'providers.modelHint': [
    'As the server names it. Separate several with commas.',
    '填写服务器使用的名称，多个请用逗号分隔。',
  ],
  'providers.name': ['Name (optional)', '名称（可选）'],
  'providers.default': ['Default', '默认'],
  'providers.makeDefault': ['Make default', '设为默认'],
  'providers.removeTitle': ['Remove {{name}}?', '移除 {{name}}？'],
  'providers.removeText': [
    'Its key is erased from this browser. Chats that used it are kept.',
    '它的密钥将从此浏览器中清除。使用过它的对话会保留。',
  ],
} as const;
