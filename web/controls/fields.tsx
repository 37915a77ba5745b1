// The controls of settings. Each leaves the page when a teacher hides its setting.
import { Dices } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import * as v from 'valibot';
import { isHidden, LARGEST_SEED, type Setting } from '../state/setting.js';
import { texts } from '../texts/shell.js';
import { Button } from './button.js';

interface FieldProps<Of> {
  of: Of;
  /** One line on what it does. */
  hint?: string;
}

/** The frame of a setting's control. */
export function Field({ of, hint, children }: FieldProps<{ id: string }> & { children: ComponentChildren }) {
  if (isHidden(of)) return null;
  return (
    <div class="field" data-name={of.id}>
      {children}
      {hint && <p class="note hint">{hint}</p>}
    </div>
  );
}

export type Stops = Pick<Setting<number>, 'id' | 'label' | 'value'> & { stops: readonly number[] };

type SliderProps = FieldProps<Stops> & { format?: (value: number) => string };

export function Slider({ of, hint, format = String }: SliderProps) {
  const id = useId();
  const [at, last] = [of.stops.indexOf(of.value), of.stops.length - 1];
  return (
    <Field of={of} hint={hint}>
      <div class="field-head">
        <label for={id}>{of.label}</label>
        <span class="field-value">{format(of.value)}</span>
      </div>
      <input
        id={id}
        type="range"
        max={last}
        value={at}
        aria-valuetext={format(of.value)}
        style={{ '--share': at / last }}
        onInput={({ currentTarget }) => {
          of.value = of.stops[currentTarget.valueAsNumber];
        }}
      />
    </Field>
  );
}

export function Choice<Value extends string>({
  of,
  hint,
}: FieldProps<Setting<Value> & { names: Record<Value, string> }>) {
  const group = useId();
  return (
    <Field of={of} hint={hint}>
      <fieldset>
        <legend>{of.label}</legend>
        <div class="segments">
          {(Object.keys(of.names) as Value[]).map((value) => (
            <label key={value}>
              <input
                type="radio"
                name={group}
                checked={of.value === value}
                onChange={() => {
                  of.value = value;
                }}
              />
              {of.names[value]}
            </label>
          ))}
        </div>
      </fieldset>
    </Field>
  );
}

export function Toggle({ of, hint }: FieldProps<Setting<boolean>>) {
  return (
    <Field of={of} hint={hint}>
      <label class="field-head">
        {of.label}
        <input
          type="checkbox"
          class="switch"
          checked={of.value}
          onChange={() => {
            of.value = !of.value;
          }}
        />
      </label>
    </Field>
  );
}

export function Seed({ of, hint }: FieldProps<Setting<number>>) {
  const id = useId();
  const change = (value: number) => {
    if (v.is(of.schema, value)) of.value = value;
  };
  return (
    <Field of={of} hint={hint}>
      <div class="field-head seed">
        <label for={id}>{of.label}</label>
        <input
          id={id}
          type="number"
          min={0}
          max={LARGEST_SEED}
          value={of.value}
          onInput={({ currentTarget }) => change(currentTarget.valueAsNumber)}
        />
        <Button
          label={texts.newSeed}
          icon={Dices}
          isCompact
          onClick={() => change(Math.ceil(Math.random() * LARGEST_SEED))}
        />
      </div>
    </Field>
  );
}

interface SelectProps {
  label: string;
  options: readonly string[];
  /** The index of the chosen option. */
  value: number;
  onChange: (index: number) => void;
}

/** A list to choose from that is no setting, because its entries come from the data. */
export function Select({ label, options, value, onChange }: SelectProps) {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.selectedIndex)}>
      {options.map((option, index) => (
        <option key={index} value={index}>
          {option}
        </option>
      ))}
    </select>
  );
}
