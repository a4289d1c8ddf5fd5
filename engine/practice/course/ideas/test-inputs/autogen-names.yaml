need: Refuse the tag `latest`, in Pods and in their controllers.
point: "A Pod is checked by the rule, a CronJob by `autogen-cronjob-`, and other controllers by `autogen-`. A row that names a copy which does not select its resource compares nothing."
forms: [rows, expect]
body: pin-images
right:
  match: {any: [{resources: {kinds: [Pod]}}]}
requests:
- {do: CREATE $apps1 $ns1/$app1, image: "$app1:latest", want: fail, of: autogen-no-latest-tag}
- {do: CREATE $apps2 $ns1/$app2, image: "$app2:1.4", want: pass, of: autogen-no-latest-tag}
- {do: CREATE CronJob $ns1/$app3, image: "$app3:latest", want: fail, of: autogen-cronjob-no-latest-tag}
- {do: CREATE CronJob $ns1/$app4, image: "$app4:latest", want: none, of: autogen-no-latest-tag}
- {do: CREATE Pod $ns1/$app5, image: "$app5:2.0", want: pass}
- {do: CREATE DaemonSet $ns1/$app6, image: "$app6:latest", want: fail}
- {do: CREATE Pod $ns1/$app7, image: "$app7:latest", want: none, of: autogen-no-latest-tag}
