package link

import "whymatch/cmd/whymatch/internal/cli"

// ErrNoScenario is for a link that has none of the forms.
const ErrNoScenario cli.Message = "This link holds no scenario. Copy one from the playground’s Share dialog."

const (
	errCutOff   cli.Message = "This link is cut off: its end is missing. Chat and mail tools shorten long links, so ask for the whole link, or for the scenario as a file."
	errTooLarge cli.Message = "This link is too large: it holds more than the limit of 8 MiB for one text."
)

var errAltered = damaged("some of its characters were changed or lost")

func damaged(detail string) error {
	return cli.Fail("This link is damaged: %s. Ask for it again.", detail)
}
