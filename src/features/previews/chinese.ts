import type { Chinese } from '@/kit/operation-words';

export const previews: Chinese = {
  operations: {
    inspect_page:
      '在浏览器中打开草稿里的网页，进行点击和输入，并查看其文字、控件、控制台错误、失败的请求和截图。每次调用都会重新加载。',
    open_preview: '确定页面预览的入口。',
    load_for_preview: '响应预览页面发出的请求。',
    load_preview_script: '获取用于显示预览页面的脚本，或用于绘制它的脚本。',
    list_pages: '列出对话工作文件夹中靠近顶层的 HTML 页面。',
  },
  phrases: {
    "At a phone's width": '使用手机宽度',
    'Such as {"type":"Ann","into":"Name"}, {"click":"Save"}, {"press":"Enter"}, {"wait":2}. Name a control, or give a CSS selector':
      '如 {"type":"小安","into":"姓名"}、{"click":"保存"}、{"press":"Enter"}、{"wait":2}。填写控件名称或 CSS 选择器',
    "An HTML file. A Vite project's index.html needs no server":
      'HTML 文件。Vite 项目的 index.html 不需要服务器',
    'Of a server from start_server': '由 start_server 启动的服务器的地址',
    'Give either url or path.': '请填写 url 或 path 中的一个。',
  },
};
