package bridge

// Methods is everything that JavaScript can ask of the engine.
var Methods = map[string]Method{
	"evaluate":     define(evaluate),
	"explain":      aboutResult((*Engine).Explain),
	"admission":    aboutResult((*Engine).Admission),
	"installation": define(installation),

	"flips":        aboutResult((*Engine).Flips),
	"statusFlips":  aboutResult((*Engine).StatusFlips),
	"coverage":     define(coverage),
	"cellRequest":  define(cellRequest),
	"writeRequest": define(writeRequest),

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
