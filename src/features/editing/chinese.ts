import type { Chinese } from '@/kit/operation-words';

export const editing: Chinese = {
  operations: {
    read_file: '读取文本文件或图片，或把 PDF、Office、CSV、HTML、ipynb 文件读成 Markdown。',
    list_directory: '列出目录内容。给出 glob 时，在任意深度查找匹配的文件。遵循 .gitignore。',
    search_files: '用正则表达式逐行搜索文件内容。遵循 .gitignore。',
    write_file: '创建文件，或替换、追加其内容。缺少的目录会自动创建。',
    patch_file: '精确替换文件中的文本。除非设置了 replace_all，old_text 只能匹配一处。',
    rename_file: '移动或重命名文件或目录。不会覆盖已有内容。',
    delete_file: '删除文件或目录。',
    preview_move: '说明移动或删除某个路径时哪些内容会留在原处，哪些文件会丢失权限。',
    file_info: '获取文件或目录的元数据：类型、大小、修改时间、行数和换行符。',
    list_paths: '列出对话工作文件夹中的所有文件；没有工作文件夹时，列出它所有文件夹中的文件。',
  },
  phrases: {
    'Source of HTML or CSV, for editing': '读取 HTML 或 CSV 的源码，以便编辑',
    'If not UTF-8, e.g. gbk': '不是 UTF-8 时填写，如 gbk',
    'Number of lines': '行数',
    'First line, from 1': '起始行，从 1 开始',
    'e.g. **/*.ts': '如 **/*.ts',
    'Lines around a match': '匹配处前后的行数',
    'Only these files, e.g. *.ts': '仅限这些文件，如 *.ts',
    'Several, in order, all or none': '多处修改，按顺序进行，要么全部成功，要么全不生效',
    'Give old_text, which cannot be empty, and new_text. Or give edits':
      '请填写 old_text（不能为空）和 new_text，或者填写 edits',
  },
};
