package lint

import "whymatch/engine/report"

var otherMode = check{Code: "cel-mode-not-judged", Run: findOtherMode}

func findOtherMode(p *pass) {
	switch mode := p.policy.Spec.Get("evaluation", "mode"); mode.Str() {
	case "JSON":
		p.Advise(mode.Range(), "whymatch does not judge JSON payloads, which `mode: JSON` is for. It shows only what a cluster makes of this policy. Try a payload with `kyverno apply --json`.")
	case "Envoy", "HTTP":
		p.Advise(mode.Range(), "whymatch does not judge the requests of %s, which go to Kyverno's separate authorization server. It shows only what a cluster makes of this policy, and that reads it as one for Kubernetes.",
			report.Code("mode: "+mode.Str()))
	}
}
