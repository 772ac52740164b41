import { v7 as newId } from 'uuid';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** The id that this tab's next chat will have. It outlives a reload, and so do the folder and mode given to it. */
export const useNewChat = create<{ id: string }>()(
  persist(() => ({ id: '' }), {
    name: 'deskhand-new-chat',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function renewChatId(): void {
  useNewChat.setState({ id: newId() });
}

if (!useNewChat.getState().id) renewChatId();
