title: Let in, and reported anyway
topic: controller-flags
level: medium
goal: The Service `legacy` has an exception. It gets in, yet every scan reports it as `fail`. Scans also report `kube-system`, which the filters list. Change the Helm values under Cluster, so that the first is `skip` and the second has no entry. Other violations must still be denied and reported.
common:
  match: {any: [{resources: {kinds: [Service]}}]}
  exception: {exceptions: [{policyName: require-owner, ruleNames: [check-owner]}], match: {any: [{resources: {kinds: [Service], namespaces: [shop], names: [legacy]}}]}}
start:
  cluster: |
    admissionController:
      container:
        extraArgs:
          enablePolicyException: true
          exceptionNamespace: policy-exceptions
    reportsController:
      extraArgs:
        skipResourceFilters: false
hints:
- Scans are the work of the reports controller, which does not see the other's flags.
- The chart drops an entry of `extraArgs` whose value is `false`.
- "Say both things under `features`: in `policyExceptions`, and in `backgroundScan`."
moral: When admission and the reports disagree, compare the `args` of the two Deployments. With `features`, the chart keeps them alike.
requests:
- {do: SCAN Service shop/legacy, want: reported-skip}
- {do: CREATE Service shop/legacy, want: allowed}
- {do: SCAN Service kube-system/kube-dns, want: reported-none}
- {do: SCAN Service shop/web, want: reported-fail}
- {do: CREATE Service shop/api, want: denied}
solution:
  cluster: |
    features:
      policyExceptions:
        enabled: true
        namespace: policy-exceptions
      backgroundScan:
        skipResourceFilters: false
cheats:
- cluster: |
    features:
      policyExceptions: {enabled: true, namespace: policy-exceptions}
      backgroundScan: {enabled: false}
- cluster: |
    features:
      policyExceptions: {enabled: true, namespace: policy-exceptions}
    reportsController:
      extraArgs: {skipResourceFilters: false}
- cluster: |
    reportsController:
      featuresOverride:
        policyExceptions: {enabled: true, namespace: policy-exceptions}
        backgroundScan: {skipResourceFilters: false}
