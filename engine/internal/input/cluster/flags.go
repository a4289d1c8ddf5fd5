package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Controller is one of Kyverno's programs. Each has flags of its own.
type Controller string

// The controllers that run rules.
const (
	Admission  Controller = "admission"
	Background Controller = "background" // it runs generate and mutate-existing rules
	Reports    Controller = "reports"    // it runs background scans
)

var controllers = []Controller{Admission, Background, Reports}

// key is the controller's section in the Helm values.
func (c Controller) key() string { return string(c) + "Controller" }

func (c Controller) component() string { return string(c) + "-controller" }

func (c Controller) extraArgsPath() []string {
	if c == Admission {
		return []string{c.key(), "container", "extraArgs"}
	}
	return []string{c.key(), "extraArgs"}
}

const keyOverride = "featuresOverride"

// flag is a command-line flag that bears on an answer.
type flag struct {
	name string
	// feature and field make up its Helm value: features.FEATURE.FIELD.
	feature, field string
	// standard is the default, in the chart and in the program alike.
	standard string
	// controllers are those that take it. The first is the one that is shown.
	controllers []Controller
	// variable is an environment variable that stands in for it.
	variable string
	// unread says what another value than the standard one does, if that is not modelled.
	unread string
}

var (
	admissionOnly, reportsOnly = []Controller{Admission}, []Controller{Reports}

	flagExceptions         = flag{name: "enablePolicyException", feature: "policyExceptions", field: "enabled", standard: "false", controllers: controllers}
	flagExceptionNamespace = flag{name: "exceptionNamespace", feature: "policyExceptions", field: "namespace", controllers: controllers}
	flagScan               = flag{name: "backgroundScan", feature: "backgroundScan", field: "enabled", standard: "true", controllers: reportsOnly}
	flagScanSkipsFilters   = flag{name: "skipResourceFilters", feature: "backgroundScan", field: "skipResourceFilters", standard: "true", controllers: reportsOnly}
	flagSparesBootstrap    = flag{name: "excludeBootstrapResources", feature: "excludeBootstrapResources", field: "enabled", standard: "false", controllers: admissionOnly}
	flagForceIgnore        = flag{
		name: "forceFailurePolicyIgnore", feature: "forceFailurePolicyIgnore", field: "enabled", standard: "false", controllers: admissionOnly,
		variable: "FLAG_FORCE_FAILURE_POLICY_IGNORE",
	}

	flags = []flag{
		flagExceptions, flagExceptionNamespace, flagForceIgnore, flagSparesBootstrap, flagScan, flagScanSkipsFilters, flagGeneratesNative, flagScansNative,
		{
			name: "autoUpdateWebhooks", feature: "autoUpdateWebhooks", field: "enabled", standard: "true", controllers: admissionOnly,
			unread: "the webhooks take every kind, or whatever was written into them by hand",
		},
		{
			name: "enableDeferredLoading", feature: "deferredLoading", field: "enabled", standard: "true", controllers: controllers,
			variable: "FLAG_ENABLE_DEFERRED_LOADING", unread: "every context entry is loaded, and can fail, even if nothing uses it",
		},
		{
			name: "protectManagedResources", feature: "protectManagedResources", field: "enabled", standard: "false", controllers: admissionOnly,
			variable: "FLAG_PROTECT_MANAGED_RESOURCES", unread: "a request for an object that Kyverno manages is refused before any rule runs",
		},
	}
)

func (f flag) isSwitch() bool { return f.standard != "" }

func (f flag) helmPath() []string { return []string{"features", f.feature, f.field} }

// Flag is a flag's value on one controller.
type Flag struct {
	// Node is where the value is written. It is nil for a default.
	Node *yamlnode.Node
	// From says whose value it is: "the chart's defaults", "your Helm values".
	From string

	flag flag
	// helmPath is the Helm value that gives it, or that would.
	helmPath []string
	// deployment is set if the value comes from one.
	deployment *deployment
}

// Text is the value as the command line has it.
func (f Flag) Text() string {
	if f.Node == nil {
		return f.flag.standard
	}
	return scalarText(f.Node)
}

// IsOn reads a switch.
func (f Flag) IsOn() bool {
	on, _ := strconv.ParseBool(f.Text())
	return on
}

// String is the flag as a sentence quotes it.
func (f Flag) String() string { return report.Code("--" + f.flag.name + "=" + f.Text()) }

// flagOf prefers a controller's own Deployment, since that is what runs. Another controller's comes
// last: the chart gives them all the same features.
func (s *Settings) flagOf(f flag, c Controller) Flag {
	if own := s.deployments[c]; own != nil {
		return own.flag(f)
	}
	if given := helmFlag(s.names.values, f, c); given.Node != nil {
		return given
	}
	for _, other := range f.controllers {
		if sibling := s.deployments[other]; sibling != nil {
			return sibling.flag(f)
		}
	}
	return Flag{From: fromDefaults, flag: f, helmPath: f.helmPath()}
}

// helmFlag follows the chart's Deployments, where `extraArgs` come last and so win.
func helmFlag(values *yamlnode.Node, f flag, c Controller) Flag {
	if path := append(c.extraArgsPath(), f.name); isTruthy(values.Get(path...)) {
		return Flag{Node: values.Get(path...), From: fromHelm, flag: f, helmPath: path}
	}
	for _, path := range [][]string{{c.key(), keyOverride, f.feature, f.field}, f.helmPath()} {
		if value := values.Get(path...); value.IsWritten() && !value.IsNull() {
			return Flag{Node: value, From: fromHelm, flag: f, helmPath: path}
		}
	}
	return Flag{}
}

// isTruthy is a template's `if` on a scalar. Any string but the empty one is true.
func isTruthy(value *yamlnode.Node) bool { return scalarText(value) != "" && value.BoolOr(true) }

func (s *Settings) checkFlags() (problems []report.Problem) {
	for _, f := range flags {
		for _, c := range f.controllers {
			problem, found := s.flagOf(f, c).check()
			isRepeated := slices.ContainsFunc(problems, func(other report.Problem) bool {
				return other.Range == problem.Range && other.Message == problem.Message
			})
			if found && !isRepeated {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}

func (f Flag) check() (problem report.Problem, found bool) {
	on, err := strconv.ParseBool(f.Text())
	at := f.Node.FieldRange()
	switch {
	case strings.Contains(f.Text(), "$(") || strings.Contains(f.Text(), "${") || strings.Contains(f.Text(), "{{"):
		return report.Warning(codeUnread, at, "The variable in "+f.String()+" is not filled in here. Write its value."), true
	case !f.flag.isSwitch():
	case err != nil:
		return report.Warning(codeInvalid, at, "Kyverno does not start with "+f.String()+". Write `true` or `false`."), true
	case f.flag.unread != "" && strconv.FormatBool(on) != f.flag.standard:
		return report.Warning(codeUnread, at, "With "+f.String()+", "+f.flag.unread+". That is not modelled here, so your cluster can answer otherwise."), true
	}
	return problem, false
}

// readFlags works out what the flags that do not concern exceptions come to.
func (s *Settings) readFlags() {
	s.ForceIgnore = s.flagOf(flagForceIgnore, Admission)
	s.SparesBootstrap = s.flagOf(flagSparesBootstrap, Admission)
	s.Scans = s.flagOf(flagScan, Reports)
	s.ScanSkipsFilters = s.flagOf(flagScanSkipsFilters, Reports)
	s.BackgroundUser = cmp.Or(
		s.deployments[Admission].argument("backgroundServiceAccountName", false).Str(),
		s.names.backgroundUser())
}

// SwitchedOff returns the Helm value that leaves a controller out of the installation, or nil.
func (s *Settings) SwitchedOff(c Controller) *yamlnode.Node {
	if enabled := s.names.values.Get(c.key(), "enabled"); !enabled.BoolOr(true) && s.deployments[c] == nil {
		return enabled
	}
	return nil
}

// FailurePolicy is what a policy's own failure policy comes to at admission.
func (s *Settings) FailurePolicy(written string) string {
	if s.ForceIgnore.IsOn() {
		return "Ignore"
	}
	return written
}
