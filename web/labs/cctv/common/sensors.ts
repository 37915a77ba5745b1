import { palette } from 'tempolearn/charts';

export const SENSOR_NAMES = [...'ABCDEFGH'];

export const sensorColor = (sensors: string[]) => (name: string) => palette[sensors.indexOf(name) % palette.length];
