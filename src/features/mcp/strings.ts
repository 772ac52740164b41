export const mcp = {
  'settings.mcp': ['MCP', 'MCP'],

  'mcp.servers': ['Servers that Deskhand uses', 'Deskhand 使用的服务器'],
  'mcp.servers.hint': [
    'Their tools join the agent’s. Each asks before it runs, until you allow it in Tool permissions, and asks again if the server changes it.',
    '它们的工具会加入智能体的工具集。每次运行前都会询问，除非你在“工具权限”中设为允许；服务器修改工具后会再次询问。',
  ],
  'mcp.add': ['Add a server', '添加服务器'],
  'mcp.name': ['Name', '名称'],
  'mcp.name.hint': [
    'Letters, digits and hyphens. It starts the names of its tools.',
    '可用字母、数字和连字符，会作为其工具名称的前缀。',
  ],
  'mcp.url': ['Streamable HTTP address', 'Streamable HTTP 地址'],
  'mcp.headers': ['Headers', '请求头'],
  'mcp.headers.hint': [
    'One a line. They are stored like keys, and sent only to this server.',
    '每行一个。与密钥同样保存，且只发送给该服务器。',
  ],
  'mcp.headers.kept': [
    'Leave it empty to keep the stored ones. Changing the host drops them.',
    '留空则保留已保存的请求头。更换主机会将其清除。',
  ],
  'mcp.connect': ['Connect', '连接'],
  'mcp.connecting': ['Connecting…', '连接中…'],
  'mcp.signIn': ['Sign in', '登录'],
  'mcp.signInAgain': ['Sign in again', '重新登录'],
  'mcp.signOut': ['Sign out', '退出登录'],
  'mcp.signedIn': ['Signed in', '已登录'],
  'mcp.signedOut': ['Not signed in', '未登录'],
  'mcp.signIn.hint': [
    'This server asks you to sign in. You go to its page, and then come back here.',
    '此服务器要求登录。你将前往它的页面，完成后会回到这里。',
  ],
  'mcp.client.hint': [
    'This server does not register apps by itself. Register one there with the redirect address {{url}}, and enter its client ID.',
    '此服务器不会自动注册应用。请在那里以回调地址 {{url}} 注册一个应用，并填写它的客户端 ID。',
  ],
  'mcp.client.id': ['Client ID', '客户端 ID'],
  'mcp.client.secret': ['Client secret, if it has one', '客户端密钥（如有）'],
  'mcp.deleteText': [
    'Its tools go, and its headers and tokens are erased from this browser. To pause it instead, untick it.',
    '它的工具将被移除，请求头和令牌也会从此浏览器中清除。如只想暂停，请取消勾选。',
  ],
  'mcp.refresh': ['Read its tools again', '重新读取工具'],
  'mcp.tools_one': ['{{count}} tool', '{{count}} 个工具'],
  'mcp.tools_other': ['{{count}} tools', '{{count}} 个工具'],
  'mcp.others': ['Other agents that use Deskhand', '使用 Deskhand 的其他智能体'],
  'mcp.others.hint': [
    'They can read, create and update projects, tasks, ideas and knowledge while a tab is open. They cannot delete, run anything or reach a file.',
    '在有标签页打开时，它们可以读取、创建和更新项目、任务、想法和知识，但不能删除、运行任何内容或访问文件。',
  ],
  'mcp.relay': ['Connect to the relay on this computer', '连接本机的中继'],
  'mcp.relay.hint': [
    'Run this, and put what it prints into the other agent’s MCP settings. Its first call asks you to pair.',
    '运行以下命令，并把输出内容填入其他智能体的 MCP 设置。它首次调用时会请求与你配对。',
  ],
  'mcp.port': ['The relay’s port', '中继端口'],
  'mcp.webMcp': [
    'Offer the same tools to this browser’s agent (WebMCP)',
    '通过 WebMCP 向此浏览器的智能体提供相同的工具',
  ],
  'mcp.noWebMcp': ['WebMCP: this browser does not have it', 'WebMCP：此浏览器不支持'],
  'mcp.noPairings': ['No agent is paired yet.', '还没有已配对的智能体。'],
  'mcp.pairing': [
    '“{{client}}” wants to read and change your projects, tasks, ideas and knowledge. Pair only if it shows the code {{code}}.',
    '“{{client}}”请求读取和修改你的项目、任务、想法和知识。只有当它显示的代码为 {{code}} 时才可配对。',
  ],
  'mcp.pair': ['Pair', '配对'],
  'mcp.unpair': ['Unpair', '解除配对'],

  'errors.bad_header': [
    'Line {{line}} of the headers is not “Name: value”.',
    '请求头第 {{line}} 行不符合“名称: 值”的格式。',
  ],
  'errors.mcp_name_taken': ['There is already a server named “{{name}}”.', '已存在名为“{{name}}”的服务器。'],
  'errors.mcp_refused': [
    '{{url}} refused the credentials. Check the headers. {{cause}}',
    '{{url}} 拒绝了凭据，请检查请求头。{{cause}}',
  ],
  'errors.mcp_sign_in': [
    '{{url}} asks you to sign in, under Settings → MCP.',
    '{{url}} 要求登录，请前往“设置 → MCP”。',
  ],
  'errors.mcp_sign_in_failed': ['Signing in failed. {{cause}}', '登录失败。{{cause}}'],
  'errors.mcp_needs_client': [
    'This server does not register apps by itself. Edit it, and give a client ID.',
    '此服务器不会自动注册应用。请编辑它并填写客户端 ID。',
  ],
  'errors.mcp_not_found': [
    '{{url}} is no Streamable HTTP endpoint. Its path is often /mcp.',
    '{{url}} 不是 Streamable HTTP 端点，路径通常是 /mcp。',
  ],
  'errors.mcp_unreachable': [
    'No answer from {{url}}. It is down, or does not accept calls from a browser (CORS).',
    '{{url}} 没有响应。它可能未运行，或不接受来自浏览器的调用（CORS）。',
  ],
  'errors.mcp_no_session': [
    '{{url}} must list Mcp-Session-Id in Access-Control-Expose-Headers.',
    '{{url}} 需要在 Access-Control-Expose-Headers 中列出 Mcp-Session-Id。',
  ],
  'errors.mcp_error': ['The MCP server reported an error. {{cause}}', 'MCP 服务器返回了错误。{{cause}}'],
  'errors.mcp_changed': [
    'The server has changed this tool, so it did not run, and will ask again.',
    '服务器修改了此工具，因此未执行，之后会重新询问。',
  ],
  'errors.mcp_not_offered': [
    'Another agent asked for {{name}}, which it may not use.',
    '其他智能体请求了 {{name}}，但无权使用。',
  ],

  'held.mcpServers': ['MCP server', 'MCP 服务器'],
} as const;
