// Scenarios in which the object changes on its way.

/** A policy with one rule. `rule` is the rule's further fields, one on each line. */
const clusterPolicy = ({ name, kind = 'Deployment', spec = '', rule }) => `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: ${name.split('/')[0]}
spec: ${spec}
  rules:
    - name: ${name.split('/')[1]}
      match: {any: [{resources: {kinds: [${kind}]}}]}
      ${rule.join('\n      ')}
`

/** Its label is on line 13. */
export const addsTier = (name = 'tag/add-tier', tier = 'web') =>
  clusterPolicy({
    name,
    rule: ['mutate:', '  patchStrategicMerge:', '    metadata:', '      labels:', `        tier: ${tier}`],
  })

export const wantsProbes = (failureAction = 'Enforce', spec = '') =>
  clusterPolicy({
    name: 'guard/probes',
    spec,
    rule: [
      `preconditions: {all: [{key: "{{ request.object.metadata.labels.tier || '' }}", operator: Equals, value: web}]}`,
      'validate:',
      `  failureAction: ${failureAction}`,
      '  message: A web tier needs a probe.',
      '  pattern: {spec: {template: {spec: {containers: [{readinessProbe: {periodSeconds: ">0"}}]}}}}',
    ],
  })

export const workload = ({ name = 'web', container = '' } = {}) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: app, image: "nginx:1.27", ${container}}
`

export const withProbe = 'readinessProbe: {tcpSocket: {port: 80}}'

export const joined = (...documents) => documents.join('---\n')

/** One policy adds a label, and the other denies the request because of it. */
export const deniedByLabel = { policy: joined(addsTier(), wantsProbes()), request: workload() }
