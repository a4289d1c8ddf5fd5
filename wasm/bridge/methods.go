package bridge

// Methods is everything that JavaScript can ask of the engine.
var Methods = map[string]Method{
	"evaluate":     define(evaluate),
	"explain":      aboutResult((*Engine).Explain),
	"admission":    aboutResult((*Engine).Admission),
	"installation": define(installation),

	"flips":          aboutResult((*Engine).Flips),
	"statusFlips":    aboutResult((*Engine).StatusFlips),
	"coverage":       define(coverage),
	"putRequest":     define(putRequest),
	"nearestRequest": define(nearestRequest),

	"drill": define(drill),
	"mark":  define(mark),

	"complete":       define(complete),
	"describe":       define(describe),
	"requestChoices": define(requestChoices),
	"changeRequest":  define(changeRequest),

	"fromPlayground": define(fromPlayground),
	"redact":         define(redactScenario),
	"sort":           define(sortFiles),
}
