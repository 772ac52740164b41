import type { Chinese } from '@/kit/operation-words';

export const workflows: Chinese = {
  operations: {
    save_workflow:
      '创建工作流，给出 id 则替换已有的工作流。它是由节点 {id, type, …} 和连线 {from, to, when?} 组成的图。节点类型及其输出：\nprompt {prompt, fields?: {name: string|number|boolean|list}} → text，或各字段\nagent {prompt} → text, files\nreview {task: 任务的 id} → passed, feedback\nscript {language: bash|python, code, env?} → text, json\noperation {name, input, each?: 列表表达式，每项为 item} → text, value\ndecision {question, options, multiple?} → choice, choices, comment\ndeliver {message?}，请用户应用此次运行的草稿 → delivered, declined\n文本中可用 {{node.field}} 和 {{input.name}}，但脚本代码中不行，请改用 env。when 是 CEL 条件。\n带有输入 task_id 时，运行会在该任务的草稿和文件夹中工作。任务从审阅退回后，最后一个智能体及其后的节点会重新运行，最多 maxRounds 次。',
    list_workflows: '列出工作流，给出 id 则完整读取其中一个。',
    import_workflow: '从 JSON 文件添加工作流。它不带文件夹和定时计划。',
    set_up_workflow: '设置工作流在本设备上的文件夹和定时计划。',
    delete_workflow: '删除工作流及其定时计划和运行历史。',
    run_workflow: '启动工作流。它会自行继续，可用 get_workflow_run 查看进度。',
    get_workflow_run: '读取工作流运行的状态及各节点的输出。',
    cancel_workflow_run: '取消工作流运行。已完成的节点保持完成。',
    resume_workflow_run: '继续失败、已取消或被中断的运行。已完成的节点不会再次运行。',
    decide_node: '回答工作流中的决策。',
    approve_node: '批准或拒绝工作流要运行的操作。',
    deliver_run: '按显示时的样子交付运行的草稿：写入文件夹、新分支或作为拉取请求；也可以拒绝交付。',
  },
  phrases: {
    'Use letters, digits and _, starting with a letter': '请使用字母、数字和 _，并以字母开头',
    'This word has a meaning of its own in expressions': '这个词在表达式中有特殊含义',
    'Two nodes have the same id': '两个节点的 id 相同',
    'plan_pull_request gives the fingerprint': '指纹由 plan_pull_request 给出',
    'For a branch. plan_commit gives the fingerprint': '用于分支。指纹由 plan_commit 给出',
  },
};
