export const providers = {
  'welcome.needsModel': [
    'Connect a model with your own key, or one that runs on your machine. The key and your chats stay in this browser.',
    '用你自己的密钥连接模型，或连接本机运行的模型。密钥和对话都只保存在此浏览器中。',
  ],

  'device.about': ['Runs in this browser', '在此浏览器中运行'],

  'errors.bad_url': [
    'The base URL must start with http:// or https://, and hold no login or query.',
    '基础 URL 必须以 http:// 或 https:// 开头，且不能包含登录信息或查询参数。',
  ],
  'errors.bad_key': [
    'The API key has a space or a character that no key has. Copy it again.',
    'API 密钥中含有空格或无效字符，请重新复制。',
  ],
  'errors.unfilled_url': [
    'Replace the part in braces in the base URL with your own.',
    '请将基础 URL 中花括号内的部分替换为你自己的内容。',
  ],
  'errors.half_priced': [
    'Give both the input and the output price, or neither.',
    '请同时填写输入和输出价格，或都不填。',
  ],
  'errors.no_sign_in': ['No sign-in is under way in this tab.', '此标签页中没有正在进行的登录。'],
  'errors.passphrases_differ': ['The two passphrases differ.', '两次输入的口令不一致。'],
  'errors.notifications_refused': [
    'The browser does not allow notifications here. Allow them in its site settings.',
    '浏览器不允许本站发送通知，请在网站设置中允许。',
  ],

  'first.way.device': ['Run on this device', '在本设备上运行'],

  'providers.unconfirmed': ['From a backup: edit to confirm', '来自备份：请编辑以确认'],
  'providers.preset': ['Provider', '服务商'],
  'providers.format': ['Format', '接口格式'],
  'providers.browse': ['Choose from the provider’s list', '从服务商的列表中选择'],
  'providers.test': ['Test connection', '测试连接'],
  'providers.works': ['It works: {{model}} answered.', '连接正常：{{model}} 已回答。'],
  'providers.fix': ['Use that', '改用此设置'],
  'providers.details': ['Details', '详情'],
  'providers.signIn': ['Sign in with OpenRouter', '使用 OpenRouter 登录'],
  'providers.signInHint': ['Sign in to get a key, or paste one below.', '登录以获取密钥，或在下方粘贴密钥。'],
  'providers.useOpenRouter': ['Use OpenRouter', '改用 OpenRouter'],
  'providers.none': ['No provider yet', '还没有服务商'],
  'providers.custom': ['OpenAI-compatible endpoint', 'OpenAI 兼容接口'],
  'providers.customHint': ['Any server that accepts calls from a browser.', '任何允许浏览器调用的服务器。'],
  'providers.baseUrl': ['Base URL', '基础 URL'],
  'providers.apiKeyHint': [
    'Kept in this browser, and sent only to this server. A local server may need none.',
    '只保存在此浏览器中，且只发送给该服务器。本地服务器可能不需要。',
  ],
  'providers.model': ['Model', '模型'],
  'providers.modelHint': [
    'As the server names it. Separate several with commas.',
    '填写服务器使用的名称，多个请用逗号分隔。',
  ],
  'providers.name': ['Name (optional)', '名称（可选）'],
  'providers.removeTitle': ['Remove {{name}}?', '移除 {{name}}？'],
  'providers.removeText': [
    'Its key is erased from this browser. Chats that used it are kept.',
    '它的密钥将从此浏览器中清除。使用过它的对话会保留。',
  ],

  'format.chat-completions': ['Chat Completions', 'Chat Completions 格式'],
  'format.responses': ['OpenAI Responses', 'OpenAI Responses 格式'],
  'format.anthropic': ['Anthropic Messages', 'Anthropic Messages 格式'],

  'picker.search': ['Search by name', '按名称搜索'],
  'picker.matches': ['Matches', '匹配项'],
  'picker.none': [
    'No model matches. You can type any name in the provider’s settings.',
    '没有匹配的模型。可在服务商设置中直接输入名称。',
  ],
  'picker.more': ['{{count}} more. Type to narrow the list.', '还有 {{count}} 个，输入文字以缩小范围。'],

  'facts.unknown': ['Unknown', '未知'],
  'facts.hint': [
    'An empty field takes what the provider or the price list says. Prices are US dollars for a million tokens.',
    '留空则采用服务商或价格表提供的数据。价格单位为每百万 token 的美元数。',
  ],
  'facts.field.contextWindow': ['Context size', '上下文大小'],
  'facts.field.maxOutput': ['Output limit', '输出上限'],
  'facts.field.input': ['Input price', '输入价格'],
  'facts.field.output': ['Output price', '输出价格'],
  'facts.field.cacheRead': ['Cache price', '缓存价格'],
  'facts.field.vision': ['Sees images', '识图'],
  'facts.asFound': ['As found: {{value}}', '自动：{{value}}'],
  'facts.sight.auto': ['unknown', '未知'],
  'facts.sight.yes': ['yes', '是'],
  'facts.sight.no': ['no', '否'],

  'probe.run': ['Probe', '探测'],
  'probe.hint': ['Four small calls show what it can do.', '通过四次小的调用测出它的能力。'],
  'probe.profile': ['Profile', '能力概况'],
  'probe.streaming': ['Streaming: {{answer}}', '流式输出：{{answer}}'],
  'probe.tools': ['Tools: {{answer}}', '工具调用：{{answer}}'],
  'probe.parallelTools': ['Parallel tools: {{answer}}', '并行工具：{{answer}}'],
  'probe.vision': ['Vision: {{answer}}', '识图：{{answer}}'],
  'probe.when': [
    'Probed {{time}}. The first token took {{ms}} ms.',
    '探测于 {{time}}，首个 token 用时 {{ms}} 毫秒。',
  ],

  'keys.title': ['Key protection', '密钥保护'],
  'keys.plain': [
    'Your keys are stored unencrypted in this browser’s profile. A passphrase encrypts them there. It does not cover your chats.',
    '你的密钥以明文保存在此浏览器的配置目录中。设置口令可将其加密，但不会加密对话。',
  ],
  'keys.sealed': [
    'Your keys are encrypted. The passphrase is needed again once no Deskhand tab stays open.',
    '你的密钥已加密。所有 Deskhand 标签页关闭或刷新后，需要重新输入口令。',
  ],
  'keys.locked': ['Your API keys are locked.', '你的 API 密钥已锁定。'],
  'keys.passphrase': ['Passphrase', '口令'],
  'keys.again': ['Once more', '再输入一次'],
  'keys.set': ['Set a passphrase', '设置口令'],
  'keys.setHint': [
    'At least 8 characters. If you forget it, you enter your keys again.',
    '至少 8 个字符。若忘记口令，需要重新输入密钥。',
  ],
  'keys.change': ['Change the passphrase', '更改口令'],
  'keys.remove': ['Remove the passphrase', '移除口令'],
  'keys.encrypt': ['Encrypt', '加密'],
  'keys.unlock': ['Unlock', '解锁'],
  'keys.lock': ['Lock now', '立即锁定'],
  'keys.forgot': ['I forgot it', '忘记口令'],
  'keys.erase': ['Erase all keys', '清除全部密钥'],
  'keys.eraseText': [
    'Without the passphrase the keys cannot be read. Erase them, and enter each again. Providers and chats stay.',
    '没有口令就无法读取密钥。请清除后重新输入。服务商和对话都会保留。',
  ],

  'calls.spending': ['Spending', '开销'],
  'calls.spending.hint': [
    'Spent today: {{spent}}. Only models with a known price count.',
    '今日已花费 {{spent}}。只统计价格已知的模型。',
  ],
  'calls.chatCap': ['Cap for each chat ($)', '每个对话的上限（美元）'],
  'calls.chatCap.hint': ['The run pauses there. 0 is no cap.', '达到后暂停运行。0 表示不限。'],
  'calls.dayCap': ['Cap for each day ($)', '每日上限（美元）'],
  'calls.dayCap.hint': [
    'Over all chats, from midnight. 0 is no cap.',
    '所有对话合计，从零点起算。0 表示不限。',
  ],
  'calls.roles': ['Models for side jobs', '辅助任务所用的模型'],
  'calls.fallbacks': ['When a model fails', '模型出错时'],
  'calls.fallbacks.hint': [
    'Fallbacks are tried in order, and receive the whole chat.',
    '按顺序尝试备用模型，它们会收到完整的对话。',
  ],
  'calls.addFallback': ['Add a fallback', '添加备用模型'],
  'calls.moveUp': ['Move up', '上移'],
  'calls.retries': ['Retries', '重试次数'],
  'calls.retries.hint': [
    'For errors that can pass, such as a rate limit.',
    '仅针对可能自行恢复的错误，例如限流。',
  ],
  'calls.concurrentCalls': ['Calls at once', '并发调用数'],
  'calls.concurrentCalls.hint': ['Over all chats and tabs.', '所有对话和标签页合计。'],
  'calls.stallSeconds': ['Stalled after (seconds)', '停滞判定（秒）'],
  'calls.stallSeconds.hint': ['A local model may be silent for minutes.', '本地模型可能会沉默数分钟。'],
  'calls.approvals': ['Approvals', '批准'],
  'calls.notify': [
    'Notify me when an approval waits and I am elsewhere',
    '有待批准的操作且我不在此处时通知我',
  ],
  'calls.approvalSeconds': ['Time-out (seconds)', '超时（秒）'],
  'calls.approvalSeconds.hint': [
    'An unanswered approval is then rejected. 0 waits for ever.',
    '超时未答复则自动拒绝。0 表示一直等待。',
  ],

  'role.title': ['Titles', '标题'],
  'role.summary': ['Summaries', '摘要'],
  'role.vision': ['Reading images', '识别图片'],
  'role.chats': ['The chat’s model', '对话所用的模型'],
  'role.none': ['None', '无'],
} as const;
