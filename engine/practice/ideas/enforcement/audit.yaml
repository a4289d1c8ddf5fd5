need: Report, without blocking, each $kind1 outside `$ns1` that breaks the rule.
point: "`Audit` and `Enforce` select the same requests. They differ only in what a failed check does."
body: $check1
right: {failureAction: Audit, match: {any: [{resources: {kinds: [$kind1]}}]}, exclude: {any: [{resources: {namespaces: [$ns1]}}]}}
requests:
- {do: CREATE $kind1 $ns2/$app1, by: $user1, want: applies}
- {do: UPDATE $kind1 $ns3/$app2, by: $tools1/$robot1, want: applies}
- {do: CREATE $kind1 $ns1/$app3, by: $user1, want: excluded}
- {do: SCAN $kind1 $ns1/$app4, want: excluded}
- {do: SCAN $kind1 $ns2/$app1, want: applies}
