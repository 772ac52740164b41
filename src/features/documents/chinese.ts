import type { Chinese } from '@/kit/operation-words';

export const documents: Chinese = {
  operations: {
    preview_document: '获取文件的字节，以及 Markdown 形式的文字或没有文字的原因。',
    read_document: '以 Markdown 形式获取文档的文字。不会调用模型。',
    draw_pdf_pages: '把 PDF 的若干页绘制成图片。',
    create_docx:
      '用 Markdown 生成报告等 Word 文档（DOCX）。支持文件夹中的图片 ![说明](picture.png "标题")、TeX 公式、mermaid 代码块，以及内容为 JSON 的 chart 代码块：{"type":"column|bar|line|area|pie|scatter","title":"…","rows":[["地区","销量"],["华东",120]]}。',
    create_xlsx: '用若干行数据生成 Excel 表格（XLSX），可带图表。',
    create_pptx: '根据大纲生成 PowerPoint 演示文稿（PPTX），可带表格、图表、图片和示意图。',
    edit_notebook: '替换、插入或删除 Jupyter 笔记本（ipynb）的单元格。向新路径插入会创建笔记本。',
  },
  phrases: {
    'It must end in .docx': '必须以 .docx 结尾',
    'Ends in .docx': '以 .docx 结尾',
    'Two sheets have the same name': '两个工作表同名',
    'Headers. By default all other columns of numbers': '若干表头。默认是其余所有数字列',
    'A column’s header. By default the first': '某一列的表头。默认是第一列',
    'Of the values': '数值轴的标题',
    'Of the categories': '类别轴的标题',
    'Drawn from the rows, and placed beside them': '根据各行绘制，放在数据旁边',
    'A number format for each column, such as #,##0.00 or 0%': '每列的数字格式，如 #,##0.00 或 0%',
    'The first is the header. A cell is text, a number, a boolean, a date as YYYY-MM-DD, or {"formula":"SUM(B2:B9)"}':
      '第一行是表头。单元格可以是文字、数字、布尔值、YYYY-MM-DD 格式的日期，或 {"formula":"SUM(B2:B9)"}',
    'A sheet name cannot hold [ ] : * ? / \\': '工作表名称不能包含 [ ] : * ? / \\',
    'At most 500000 cells': '最多 500000 个单元格',
    'It must end in .xlsx': '必须以 .xlsx 结尾',
    'Ends in .xlsx': '以 .xlsx 结尾',
    'The header, then a row for each category: its name, and a number for each series':
      '先是表头，然后每个类别一行：类别名称，以及每个系列的数值',
    'The source of a diagram': '示意图的源码',
    'The path of a picture': '图片的路径',
    'Rows of cells. The first is the header': '由单元格组成的各行。第一行是表头',
    'With **bold** and the like. Two leading spaces make a sub-point':
      '可用 **粗体** 等格式。以两个空格开头表示下级要点',
    'One with only a title starts a section': '只有标题的幻灯片表示新的一节',
    'It must end in .pptx': '必须以 .pptx 结尾',
    'Ends in .pptx': '以 .pptx 结尾',
    'The whole text of the cell': '单元格的全部文本',
    'Its number, from 1. An inserted cell gets this number':
      '单元格编号，从 1 开始。插入的单元格会使用此编号',
    'It must end in .ipynb': '必须以 .ipynb 结尾',
    'Ends in .ipynb': '以 .ipynb 结尾',
    '`source` is missing': '缺少 `source`',
  },
};
