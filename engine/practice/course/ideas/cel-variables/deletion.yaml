need: Decide as the old rule does, in a ValidatingPolicy that selects DELETE.
point: On a DELETE, `{{ request.object }}` is the old object, and CEL's `object` has nothing in it. Read `oldObject`. Only the action `Deny` refuses a request.
forms: [decide, status, denied, choose]
words: {keep: [keep, protected, retain]}
before:
  match: {any: [{resources: {kinds: [$core1], operations: [DELETE]}}]}
  validate: {failureAction: Enforce, deny: {conditions: {all: [{key: "{{ request.object.metadata.labels.$keep1 || '' }}", operator: Equals, value: always}]}}}
common:
  name: no-deleting
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [$core1_plural]}]}
right: {validationActions: [Deny], validations: [{expression: "oldObject.metadata.?labels.$keep1.orValue('') != 'always'"}]}
mistakes:
- breaks: 1
  policy: {validationActions: [Deny], validations: [{expression: "object.metadata.?labels.$keep1.orValue('') != 'always'"}]}
- policy: {validationActions: [Deny], validations: [{expression: "object.?metadata.labels.$keep1.orValue('') != 'always'"}]}
- policy: {validationActions: [Audit, Warn], validations: [{expression: "oldObject.metadata.?labels.$keep1.orValue('') != 'always'"}]}
requests:
- {do: DELETE $core1 $ns1/$app1, labels: {$keep1: always}, want: denied}
- {do: DELETE $core1 $ns1/$app2, labels: {$keep1: never}, want: allowed}
- {do: DELETE $core1 $ns1/$app3, want: allowed}
- {do: DELETE $core1 $ns2/$app4, labels: {$keep1: always, tier: $tier1}, want: denied}
- {do: UPDATE $core1 $ns2/$app5, labels: {$keep1: always}, want: allowed}
