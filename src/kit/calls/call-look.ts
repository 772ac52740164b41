import { Wrench, type LucideIcon } from 'lucide-react';
import type { Call, Card } from '@/core/chat/records';
import { requestOf } from '@/core/operations/call-request';
import { isStringKey, t } from '@/kit/i18n';
import type { ToolLook } from '@/kit/places';
import { listOf } from '@/kit/slots';

function lookOf(name: string): ToolLook {
  return listOf('toolLooks').find((look) => look.name === name) ?? { name, icon: Wrench, about: [] };
}

export function iconOf(name: string): LucideIcon {
  return lookOf(name).icon;
}

export function toolTitle(name: string): string {
  const key = `tool.${name}`;
  return isStringKey(key) ? t(key) : name.replaceAll('_', ' ');
}

export function topicOf(call: Call): string {
  const { name, input } = requestOf(call);
  const { about, topic } = lookOf(name);
  const values = about.map((field) => input?.[field]).filter((value) => typeof value === 'string');
  return (topic?.(values) ?? values.join(' ')).slice(0, 300);
}

/** One line for calls of one tool. It uses the past tense only for what really happened. */
export function summaryOf(name: string, calls: Call[]): string {
  const topics = [...new Set(calls.map(topicOf))].filter(Boolean);
  const happened = calls.every(
    ({ state }) => state.status === 'done' && ['ok', 'applied', 'drafted'].includes(state.outcome),
  );
  const names = topics.slice(0, 10).join(', ');
  const key = `tool.${name}.done`;
  if (happened && isStringKey(key)) return t(key, { count: topics.length, names });
  return names ? t('tool.about', { tool: toolTitle(name), names }) : toolTitle(name);
}

export function describeCard(card: Card): string {
  return (
    listOf('cardFigures')
      .map(({ describe }) => describe(card))
      .find(Boolean) ?? ''
  );
}
