need: Check a $core1 when its requester is in the group `$group1`, the group `$group2`, or both.
point: "`AnyIn` and `AllIn` speak of the items of the key: is any, or is every, one of them in the value? A requester also has groups such as `system:authenticated`. Reading them needs `background: false`."
body: $check1
right: {background: false, match: {any: [{resources: {kinds: [$core1]}}]}, preconditions: {all: [{key: "{{ request.userInfo.groups }}", operator: AnyIn, value: [$group1, $group2]}]}}
mistakes:
- breaks: 1
  policy: {background: false, match: {any: [{resources: {kinds: [$core1]}}]}, preconditions: {all: [{key: "{{ request.userInfo.groups }}", operator: AllIn, value: [$group1, $group2]}]}}
- policy: {background: false, match: {any: [{resources: {kinds: [$core1]}}]}, preconditions: {all: [{key: [$group1, $group2], operator: AllIn, value: "{{ request.userInfo.groups }}"}]}}
- refused: true
  policy: {match: {any: [{resources: {kinds: [$core1]}}]}, preconditions: {all: [{key: "{{ request.userInfo.groups }}", operator: AnyIn, value: [$group1, $group2]}]}}
requests:
- {do: CREATE $core1 $ns1/$app1, by: $user1, groups: [$group2], want: applies}
- {do: CREATE $core1 $ns1/$app1, by: $user2, groups: [$group1, $group2], want: applies}
- {do: CREATE $core1 $ns1/$app1, by: $user3, groups: [$group3], want: spared}
- {do: CREATE $core1 $ns1/$app1, by: $tools1/$robot1, want: spared}
