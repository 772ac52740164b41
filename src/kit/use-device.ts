import { useLiveQuery } from 'dexie-react-hooks';
import { readDevice, type DeviceValues } from '@/store/device-records';
import { db } from './db';

export function useDevice<Key extends keyof DeviceValues>(key: Key): DeviceValues[Key] | null | undefined {
  return useLiveQuery(() => readDevice(db, key), [key]);
}
