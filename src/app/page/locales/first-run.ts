export const firstRun = {
  'first.tagline': [
    'An agent for your own folders. You see each change before it reaches the disk.',
    '在你自己的文件夹里工作的智能体。每处修改写入磁盘前，你都能先看到。',
  ],
  'first.model': ['Connect a model', '连接模型'],
  'first.modelDone': ['Using {{model}}.', '正在使用 {{model}}。'],
  'first.folderDone': ['Chosen. The menu below can change it.', '已选好，可在下方的菜单中更换。'],
  'first.ask': ['Ask for something', '提出需求'],
  'first.askHint': ['A few first prompts will appear here.', '完成后，这里会给出几条入门提示。'],
  'first.other': ['Another…', '其他…'],
  'first.way.key': ['Paste a key', '粘贴密钥'],
  'first.way.key.hint': ['OpenAI, Anthropic, DeepSeek and more', 'OpenAI、Anthropic、DeepSeek 等'],
  'first.way.key.text': [
    'Whose key is it? It stays in this browser, and goes only to that provider.',
    '这是哪家服务商的密钥？密钥只保存在此浏览器中，也只会发给该服务商。',
  ],
  'first.way.signIn': ['Sign in', '登录'],
  'first.way.signIn.hint': ['With an OpenRouter account', '使用 OpenRouter 账号'],
  'first.way.signIn.text': [
    'OpenRouter serves the models of many makers, and bills you for what you use. It gives this browser a key, and then you pick a model.',
    'OpenRouter 提供多家厂商的模型，并按用量向你收费。登录后它会为此浏览器生成密钥，随后由你选择模型。',
  ],
  'first.way.server': ['Use a local server', '使用本地服务'],
  'first.way.server.hint': ['Ollama, LM Studio, llama.cpp or vLLM', 'Ollama、LM Studio、llama.cpp 或 vLLM'],
  'first.way.server.text': [
    'Start it with a model that can call tools, then choose it here.',
    '先用支持工具调用的模型启动服务，再在这里选择它。',
  ],
  'first.way.device': ['Run on this device', '在本设备上运行'],
  'first.way.device.hint': ['No key, works offline. Small and slow', '无需密钥，可离线；模型小且较慢'],
  'first.prompt.own.explain': ['Explain what is in this folder.', '介绍一下这个文件夹里有什么。'],
  'first.prompt.own.find': [
    'Find the TODO and FIXME notes, and say which matter most.',
    '找出所有 TODO 和 FIXME，并说明哪些最要紧。',
  ],
  'first.prompt.own.change': [
    'Check the README against the files, and correct it.',
    '对照文件检查 README，并改正过时之处。',
  ],
  'first.prompt.sample.explain': ['Explain this project.', '介绍一下这个项目。'],
  'first.prompt.sample.find': [
    'Find the bug that the tests point to, and fix it.',
    '找出测试暴露的缺陷并修复。',
  ],
  'first.prompt.sample.change': [
    'Add free shipping for orders of 50.00 or more.',
    '为满 50.00 的订单加上免运费。',
  ],
} as const;
