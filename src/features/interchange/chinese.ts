import type { Chinese } from '@/kit/operation-words';

export const interchange: Chinese = {
  operations: {
    export_chat: '把对话导出为文件：当前分支可导出为 Markdown、HTML 或 DOCX，所有分支可导出为 JSON。',
    import_chats: '导入 Deskhand、ChatGPT 和 Claude 的导出文件，以及 Claude Code、Codex 和 pi 的日志。',
  },
};
