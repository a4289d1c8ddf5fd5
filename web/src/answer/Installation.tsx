import type { AdviceProps } from '../advice/props.ts'
import { useAdvice } from '../advice/useAdvice.ts'
import { YamlView } from '../editor/Editor.tsx'
import type { Setting } from '../engine/index.ts'
import { Disclosure, Notice, Text } from '../ui/index.ts'
import { PlaceLink } from './PlaceLink.tsx'
import { Snippet } from './Snippet.tsx'
import type { AnswerView } from './view.ts'

const shortValue = 60

function SettingValue({ view, value }: { view: AnswerView; value: string }) {
  if (value === '') return <span class="muted">empty</span>
  if (value.length <= shortValue) return <code>{value}</code>
  return (
    <Disclosure summary={<code>{value.slice(0, shortValue)}…</code>}>
      <Snippet view={view} text={value} />
    </Disclosure>
  )
}

function SettingItem({ view, setting }: { view: AnswerView; setting: Setting }) {
  return (
    <div>
      <dt>{setting.key}</dt>
      <dd>
        <SettingValue view={view} value={setting.value} />
        <p class="muted">
          From <Text>{setting.from}</Text>. Helm value: <code>{setting.helmValue}</code>{' '}
          <PlaceLink view={view} at={setting.at} />
        </p>
      </dd>
    </div>
  )
}

/** What the policies and the settings make of the cluster: which requests are sent, and which are dropped. */
export function Installation(props: AdviceProps) {
  const { session, scenario } = props
  const { value: installation, error } = useAdvice(props, (engine) => engine.call('installation', {}, scenario), [])
  if (error) return <Notice severity="error">{error}</Notice>
  if (!installation) return null
  return (
    <div class="stack installation">
      <h2 class="eyebrow">What the API server sends</h2>
      {installation.webhooks.trim() ? (
        <YamlView text={installation.webhooks} label="Webhook configuration" />
      ) : (
        <p class="muted">Nothing: no accepted rule asks for a webhook.</p>
      )}
      <h2 class="eyebrow">Kyverno’s settings</h2>
      <p class="muted">
        To use your own, paste your Helm values, or Kyverno’s ConfigMap and Deployments, into the Cluster drawer.
      </p>
      <dl class="settings">
        {installation.settings.map((setting) => (
          <SettingItem key={setting.key} view={{ session, scenario }} setting={setting} />
        ))}
      </dl>
    </div>
  )
}
