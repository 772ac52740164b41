import type { Chinese } from '@/kit/operation-words';

export const skills: Chinese = {
  operations: {
    load_skill: '在开始适用的任务之前，获取已列出技能的指令和文件。',
    start_skill: '为对话的下一条消息加载技能。',
    list_skills: '列出所有技能，包括对话文件夹中的技能。',
    read_skill: '读取技能的文件。',
    save_skill: '保存在应用中编写的技能。',
    import_skills: '保存 ZIP 文件中的技能。',
    enable_skill: '启用或停用自己的技能或内置技能。',
    remove_skill: '移除一个自己的技能。',
  },
  phrases: {
    'What follows its command': '其命令之后的内容',
    'Its name, if it states none': '技能自身未写明名称时使用的名称',
  },
};
