package agreement

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"whymatch/engine/report"
)

// Oracle asks the program built from engine/verify/oracle, and keeps its answers in a file. It starts
// one process for each goroutine that asks at the same time.
type Oracle struct {
	program string

	lock  sync.Mutex
	known map[[sha256.Size]byte]Case // without their texts
	cache *os.File
	idle  []*process
}

type process struct {
	*exec.Cmd
	questions io.WriteCloser
	answers   *json.Decoder
}

// OpenOracle reads the answers that program gave in earlier runs. Close it when done.
func OpenOracle(program, cachePath string) (*Oracle, error) {
	cache, err := os.OpenFile(cachePath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil {
		return nil, err
	}
	o := &Oracle{program: program, cache: cache, known: map[[sha256.Size]byte]Case{}}
	for c, err := range ReadCases(cachePath) {
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%w; delete %s to start afresh", err, cachePath), cache.Close())
		}
		o.remember(c)
	}
	return o, nil
}

func fingerprint(c Case) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendln(nil, c.Live, c.Policy, "\x00", c.Request, "\x00", c.Cluster))
}

func (o *Oracle) remember(c Case) {
	key := fingerprint(c)
	c.Scenario = report.Scenario{}
	o.known[key] = c
}

// Answer returns the case with Kyverno's answers, from the cache if they are there.
func (o *Oracle) Answer(c Case) (Case, error) {
	o.lock.Lock()
	known, isKnown := o.known[fingerprint(c)]
	o.lock.Unlock()
	if isKnown {
		known.Name, known.Scenario = c.Name, c.Scenario
		return known, nil
	}
	c, err := o.ask(c, false)
	if err != nil {
		return c, err
	}
	o.lock.Lock()
	defer o.lock.Unlock()
	o.remember(c)
	return c, lineEncoder(o.cache).Encode(c)
}

// AskAgain is Answer with nothing kept from an earlier answer, here or in the program.
func (o *Oracle) AskAgain(c Case) (Case, error) { return o.ask(c, true) }

func (o *Oracle) ask(c Case, afresh bool) (Case, error) {
	question := struct {
		Case
		Afresh bool `json:"afresh"`
	}{c, afresh}
	p, err := o.takeProcess()
	if err != nil {
		return c, fmt.Errorf("starting the oracle: %w", err)
	}
	var answered Case
	if err := errors.Join(json.NewEncoder(p.questions).Encode(question), p.answers.Decode(&answered)); err != nil {
		return c, fmt.Errorf("the oracle stopped at %s: %w", c.Name, errors.Join(err, p.end()))
	}
	o.lock.Lock()
	defer o.lock.Unlock()
	o.idle = append(o.idle, p)
	return answered, nil
}

func (o *Oracle) takeProcess() (*process, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if last := len(o.idle) - 1; last >= 0 {
		p := o.idle[last]
		o.idle = o.idle[:last]
		return p, nil
	}
	command := exec.Command(o.program)
	command.Stderr = os.Stderr
	questions, errIn := command.StdinPipe()
	answers, errOut := command.StdoutPipe()
	return &process{command, questions, json.NewDecoder(answers)}, errors.Join(errIn, errOut, command.Start())
}

func (p *process) end() error { return errors.Join(p.questions.Close(), p.Wait()) }

// Close ends the processes and closes the cache.
func (o *Oracle) Close() error {
	err := o.cache.Close()
	for _, p := range o.idle {
		err = errors.Join(err, p.end())
	}
	return err
}
