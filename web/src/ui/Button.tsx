import type { ButtonHTMLAttributes } from 'preact'
import { Icon, type IconName } from './Icon.tsx'

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  /** `primary` is a view's one main action; `quiet` has no border. */
  variant?: 'normal' | 'primary' | 'quiet'
  small?: boolean
  icon?: IconName
}

/** A link gets the same look from the classes: `<a class="button primary">`. */
export function Button({ variant = 'normal', small, icon, children, ...attributes }: ButtonProps) {
  return (
    <button type="button" {...attributes} class={`button ${variant} ${small ? 'small' : ''} ${attributes.class ?? ''}`}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  )
}

/** A button that shows only its icon. */
export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: IconName }) {
  return (
    <Button variant="quiet" class="icon-only" title={label} {...props}>
      <span class="visually-hidden">{label}</span>
    </Button>
  )
}
