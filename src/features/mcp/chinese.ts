import type { Chinese } from '@/kit/operation-words';

export const mcp: Chinese = {
  operations: {
    save_mcp_server: '通过 Streamable HTTP 连接 MCP 服务器，并添加其工具。',
    begin_mcp_sign_in: '保存 MCP 服务器，并开始用 OAuth 登录。返回供用户授权的页面。',
    finish_mcp_sign_in: '用用户带回的代码换取令牌，并读取服务器的工具。',
    sign_out_mcp_server: '从此浏览器清除 MCP 服务器的 OAuth 令牌。',
    refresh_mcp_server: '重新读取 MCP 服务器的工具。',
    enable_mcp_server: '提供或撤下 MCP 服务器的工具。',
    remove_mcp_server: '移除 MCP 服务器及其请求头和令牌。',
    set_exposure: '选择其他智能体访问 Deskhand 记录的方式：通过中继、WebMCP，或完全不允许。',
    decide_pairing: '确认、拒绝或结束与其他智能体的配对。',
    list_exposed_tools: '列出其他智能体可以调用的工具。',
    call_from_web_mcp: '转交浏览器自带智能体通过 WebMCP 发起的调用。',
  },
  phrases: {
    '"Name: value" lines. Leave it out to keep the stored ones': '每行一个“名称: 值”。留空则保留已保存的值',
    'An address cannot hold a login': '地址中不能包含登录信息',
    'Use up to 24 letters, digits and hyphens': '请使用字母、数字和连字符，最多 24 个',
    'For a server that does not register apps by itself': '用于不会自动注册应用的服务器',
  },
};
