export const web = {
  'settings.web': ['Web', '网络'],

  'web.intro': [
    'The agent asks before it reaches a site for the first time in a chat, and before any request that could change something. It sends no cookies.',
    '在每个对话中首次访问某个网站前，以及发送任何可能产生更改的请求前，智能体都会先询问。它不会发送 Cookie。',
  ],
  'web.search': ['Search service', '搜索服务'],
  'web.noSearch': ['None', '无'],
  'web.searchUrl': ['Its address', '服务地址'],
  'web.searxngHint': [
    'It must have the JSON format turned on, and accept calls from a browser.',
    '需要启用 JSON 格式，并允许来自浏览器的调用。',
  ],
  'web.reader': ['Reader or proxy', '阅读器或代理'],
  'web.reader.hint': [
    'Most sites do not let web apps read them. Deskhand then asks this service, which learns the page’s address. That goes in place of {url}, or else at the end.',
    '大多数网站不允许网页应用读取。此时 Deskhand 会改用此服务，该服务因此会知道页面地址。地址会替换 {url}，否则追加在末尾。',
  ],
  'web.saved': ['Saved.', '已保存。'],

  'tool.web_fetch': ['Read a web page', '读取网页'],
  'tool.web_fetch.done': ['Read {{names}}', '已读取 {{names}}'],
  'tool.http_request': ['Send an HTTP request', '发送 HTTP 请求'],
  'tool.http_request.done': ['Sent {{names}}', '已发送 {{names}}'],
  'tool.web_search': ['Search the web', '搜索网络'],
  'tool.web_search.done': ['Searched the web for {{names}}', '已在网络上搜索 {{names}}'],

  'errors.web_too_large': [
    'The response is over the limit of {{limit}} MB.',
    '响应超过了 {{limit}} MB 的上限。',
  ],
  'errors.web_timeout': [
    '{{origin}} did not finish within {{seconds}} seconds.',
    '{{origin}} 未能在 {{seconds}} 秒内完成响应。',
  ],
  'errors.web_blocked': [
    '{{origin}} is down, or does not let web apps read it. You can set your own reader or proxy in Settings → Web.',
    '{{origin}} 无法访问，或不允许网页应用读取。你可以在“设置 → 网络”中配置自己的阅读器或代理。',
  ],
  'errors.web_redirect': [
    'It redirects to another site, which has to be allowed first: {{url}}',
    '它跳转到了另一个网站，需要先获得允许：{{url}}',
  ],
  'errors.web_status': ['The site answered with status {{status}}.', '网站返回了状态码 {{status}}。'],
  'errors.web_not_text': ['That is {{type}}, not a page.', '该内容是 {{type}}，不是网页。'],
  'errors.no_web_search': [
    'No search service is set. Add one in Settings → Web.',
    '尚未设置搜索服务，请在“设置 → 网络”中添加。',
  ],
  'errors.web_search_failed': [
    'The search service gave no results (status {{status}}). Check its address and key.',
    '搜索服务没有返回结果（状态码 {{status}}），请检查地址和密钥。',
  ],

  'held.settings.webSearch': ['Web search', '网页搜索'],
  'held.settings.webReader': ['Page reader', '网页阅读服务'],
} as const;
