import type { Chinese } from '@/kit/operation-words';

export const chats: Chinese = {
  operations: {
    send_message: '在对话中发送消息。如果智能体正忙，消息会排队。',
    update_queued_message: '改写排队中的消息，或让它介入正在进行的这一轮。',
    remove_queued_message: '撤回智能体尚未开始处理的消息。',
    stop_run: '停止对话的运行。模型已写出的内容会保留。',
    resume_run: '继续已暂停或失败的运行，或处理排队中的消息。',
    decide_calls: '批准或拒绝等待用户决定的调用。每个决定只对当时显示的内容有效。',
    update_chat: '修改对话的标题、模式、模型、推理强度或工作文件夹，或将其置顶、归档。',
    delete_chat: '停止对话并从列表中移除。之后可以恢复。',
    restore_chat: '恢复已删除的对话。',
    clear_context: '让模型在此对话中从头开始。历史记录仍会显示。',
    compact_context: '让模型根据此对话的摘要继续。历史记录仍会显示。',
    retry_now: '结束等待，立即再次尝试连接模型。',
    extend_cap: '允许因开销上限而暂停的运行再花费同样的金额。',
    regenerate_answer: '在新分支上重新生成回答。之前的调用不会重复。',
    switch_branch: '切换到某条记录所在分支的最新末端。',
    rewind_chat: '把对话、草稿或两者回退到某条消息之前。回退磁盘请用 undo_turn。',
    fork_chat: '把整个对话或截至某条记录的部分复制为新对话，使用相同的文件夹。返回新对话的 id。',
    attach_image: '为对话的下一条消息添加图片。',
    remove_image: '移除尚未发送的图片。',
    attach_document: '为对话的下一条消息添加文档或文本文件。',
    remove_attachment: '移除尚未发送的文件。',
    read_attachment: '继续读取消息所附的长文件。',
  },
  phrases: {
    'An earlier message. This one starts a branch in its place':
      '之前的某条消息。本消息会在它的位置开启新分支',
    'Join the turn under way at its next step': '在下一步加入正在进行的这一轮',
    'Of the files that it names with @': '用 @ 提到的文件的编码',
    'The message is empty.': '消息是空的。',
    'In characters': '以字符计',
  },
};
