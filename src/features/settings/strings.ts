export const settings = {
  'settings.general': ['General', '通用'],
  'settings.tools': ['Tool permissions', '工具权限'],

  'errors.never_allowed': [
    '{{path}} is part of .git or of a mirror, and stays hidden.',
    '{{path}} 属于 .git 或镜像，将始终隐藏。',
  ],
  'errors.not_one_file': ['{{path}} is not one file in that folder.', '{{path}} 不是该文件夹中的单个文件。'],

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

  'policy.intro': [
    'Allow lets a tool run, and its changes to files then follow the chat’s mode. Ask waits for you every time, in every mode. Deny always wins.',
    '“允许”表示工具可直接运行，对文件的修改仍按对话的模式处理；“询问”在任何模式下都会等你确认；“禁止”始终优先。',
  ],
  'policy.allow': ['Allow', '允许'],
  'policy.ask': ['Ask', '询问'],
  'policy.deny': ['Deny', '禁止'],

  'held.settings': ['Setting', '设置'],
  'held.settings.instructions': ['Your instructions', '你的指令'],
  'held.settings.policies': ['Tool permissions', '工具权限'],
  'held.settings.defaultMode': ['Mode for new chats', '新对话的模式'],
} as const;
