import type { Chinese } from '@/kit/operation-words';

export const knowledge: Chinese = {
  operations: {
    search_knowledge: '检索知识库。结果可以引用。',
    search_knowledge_base: '像智能体那样检索一个知识库。',
    list_knowledge_bases: '列出各知识库及其来源。',
    list_knowledge: '列出知识库的条目及其引文。',
    create_knowledge_source: '把文本存为知识库的新来源，供条目引用。',
    create_knowledge: '起草知识条目，供用户审阅。每条引文都必须逐字出现在来源中。',
    update_knowledge: '改写待审条目。对其他条目，则起草一份改写后的副本，用户可将其合并进去。',
    create_knowledge_base: '创建知识库，用于一个项目或所有项目。',
    update_knowledge_base: '修改知识库的名称、所属项目或嵌入模型。更换模型会为其来源建立索引。',
    delete_knowledge_base: '删除知识库及其来源和条目。',
    set_knowledge_budget: '设置每条消息最多可附加多少 token 的知识。',
    set_embedding_price: '填写嵌入模型每百万 token 的美元价格。null 表示撤回。',
    add_source:
      '把文件或文本存为来源。名称已被占用时，可以替换该来源，也可以与它并存。只有扫描页才会发送给模型。',
    extract_knowledge: '把对话内容存为来源，并进行编译。',
    delete_source: '删除来源。相关条目会保留，其引用会被标记。',
    start_knowledge_job: '把来源的编译或索引（或其剩余部分）加入队列。`again` 表示从头开始。',
    cancel_knowledge_job: '取消编译或索引。已完成的部分会保留。',
    review_knowledge: '批准或拒绝条目，或把它们退回待审。',
    keep_knowledge: '即使来源的新版本中已没有其引文，仍继续使用该条目。',
    edit_knowledge: '改写条目。引文保持来源中的原样。',
    merge_knowledge: '把条目合并到另一条目，后者采用给定的措辞，并拥有两者的引文。',
  },
};
