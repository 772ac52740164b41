export const shell = {
  'common.cancel': ['Cancel', '取消'],
  'common.close': ['Close', '关闭'],
  'common.copied': ['Copied', '已复制'],
  'common.delete': ['Delete', '删除'],
  'common.dismiss': ['Dismiss', '知道了'],
  'common.edit': ['Edit', '编辑'],
  'common.loading': ['Loading…', '加载中…'],
  'common.paneFailed': ['This part could not be shown', '此部分无法显示'],
  'common.reload': ['Reload', '重新加载'],
  'common.remove': ['Remove', '移除'],
  'common.rename': ['Rename', '重命名'],
  'common.save': ['Save', '保存'],
  'common.tryAgain': ['Try again', '再试一次'],

  'nav.sections': ['Sections', '导航'],
  'nav.more': ['More sections', '更多页面'],
  'nav.chats': ['Chats', '对话'],
  'nav.settings': ['Settings', '设置'],
  'nav.openList': ['Open the list', '打开列表'],

  'update.ready': ['A new version of Deskhand is ready.', 'Deskhand 有新版本可用。'],
  'update.afterRun': [
    'A new version is ready. You can update once no chat is running.',
    '有新版本可用。所有对话运行结束后即可更新。',
  ],
  'update.needed': [
    'A new version of Deskhand has replaced parts that this tab needs. Update to go on. Your chats and drafts are kept.',
    'Deskhand 的新版本已替换此标签页所需的组件。请更新后继续，对话和草稿都会保留。',
  ],
  'update.toContinue': ['Paused until you update Deskhand.', '运行已暂停，更新 Deskhand 后可继续。'],
  'run.paused.part_missing': [
    'Paused because a part of Deskhand could not be loaded. Nothing was lost.',
    'Deskhand 的部分组件未能加载，运行已暂停。内容没有丢失。',
  ],
  'update.install': ['Update', '更新'],

  'markdown.copyCode': ['Copy code', '复制代码'],
  'markdown.image': ['Image, not loaded: {{name}}', '图片（未加载）：{{name}}'],
} as const;
