package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/files"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// The two sides index every pair of things here.
const before, after = 0, 1

// given is all that the command was given.
type given struct {
	// sides have their own policies, their own cluster text and then the shared one, and the same requests.
	sides [2]input.Input
	// leftOut has a sentence on each thing that takes no part. Those that are missed were meant to.
	leftOut, missed []string
}

func (o *options) read() (in given, err error) {
	var groups [2][]files.File
	for i := range groups {
		if groups[i], err = o.readFiles(&in, o.paths[i]); err != nil {
			return in, err
		}
		in.sides[i] = sortSide(groups[i])
	}
	in.passOverBroken(groups)
	policies := answer.Join(in.sides[before].Scenario.Policy, in.sides[after].Scenario.Policy)
	for i, side := range in.sides {
		if err := in.checkSide(side, o.paths[i]); err != nil {
			return in, err
		}
	}
	if !hasPiece(in.sides[before], report.SourcePolicy) && !hasPiece(in.sides[after], report.SourcePolicy) && len(in.missed) == 0 {
		return in, cli.Fail("There is no policy in %s or in %s.", o.paths[before], o.paths[after])
	}
	resources, err := o.readResources(policies, &in)
	if err != nil {
		return in, err
	}
	shared, err := input.Cluster(o.clusterPaths)
	for i, side := range in.sides {
		// Of two documents with one name the later counts, and what a side says of the cluster may be the change.
		in.sides[i] = side.WithText(report.SourceRequest, resources).WithText(report.SourceCluster, joinClusters(resources, shared, side))
	}
	return in, err
}

// readFiles notes what it does not look into.
func (o *options) readFiles(in *given, paths ...string) (all []files.File, err error) {
	exclusions, err := files.NewExclusions(o.excluded, paths)
	if err != nil {
		return nil, err
	}
	found, err := files.Search{Wants: files.IsYAML, Skips: exclusions.Skips}.Under(paths...)
	if err != nil {
		return nil, err
	}
	in.leftOut = append(in.leftOut, found.DescribeHidden()...)
	if count := len(exclusions.Skipped); count > 0 {
		in.leftOut = append(in.leftOut, term.Count(count, "path")+" in "+report.Code(strings.Join(paths, ", "))+", by `--exclude`.")
	}
	for _, path := range found.Paths {
		file, err := found.Read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, file)
	}
	return all, nil
}

// aRequest makes sorting take a Namespace or a ConfigMap for what the cluster knows.
var aRequest = files.File{Text: "apiVersion: v1\nkind: Pod\n"}

func sortSide(all []files.File) input.Input {
	return input.SortByKind(append(slices.Clip(all), aRequest)...)
}

func hasPiece(in input.Input, source report.Source) bool {
	return slices.ContainsFunc(in.Pieces, func(p sorting.Piece) bool { return p.Source == source && p.File != "" })
}

// passOverBroken lets a comparison go on without the files, such as templates, that are not YAML and are
// the same on both sides. It still fails in the end.
func (in *given) passOverBroken(groups [2][]files.File) {
	isShared := func(file files.File, other []files.File) bool {
		return slices.ContainsFunc(other, func(twin files.File) bool {
			return twin.Text == file.Text && filepath.Base(twin.Name) == filepath.Base(file.Name)
		})
	}
	for i, side := range in.sides {
		kept := slices.DeleteFunc(slices.Clone(groups[i]), func(file files.File) bool {
			isBroken := slices.ContainsFunc(side.Pieces, func(p sorting.Piece) bool {
				return p.Source == report.SourcePolicy && p.Documents == 0 && p.File == file.Name
			})
			if !isBroken || !file.Stray || !isShared(file, groups[1-i]) {
				return false
			}
			if i == after {
				in.missed = append(in.missed, report.Code(file.Name)+" is a policy that is not valid YAML, or is a template. Render it, or pass over it with `--exclude`.")
			}
			return true
		})
		if len(kept) < len(groups[i]) {
			in.sides[i] = sortSide(kept)
		}
	}
}

// checkSide lets a side be empty, as when a first policy is added. A file that was named for a side has to count.
func (in *given) checkSide(side input.Input, path string) error {
	resources := side.Requests() - 1
	isFile := slices.ContainsFunc(side.Pieces, func(p sorting.Piece) bool { return p.File == path || path == files.Stdin && p.File != "" })
	if isFile && !hasPiece(side, report.SourcePolicy) {
		return cli.Fail("There is no policy in %s. Resources come after OLD and NEW, and the cluster after --cluster.", path)
	}
	for _, sentence := range side.Missed {
		if strings.HasPrefix(sentence, "`"+path+":") || path == files.Stdin {
			in.missed = append(in.missed, sentence)
		}
	}
	if others := len(side.LeftOut); resources > 0 || others > 0 {
		in.leftOut = append(in.leftOut, describePassedOver(path, resources, others))
	}
	return nil
}

func describePassedOver(path string, resources, others int) string {
	var counts []string
	if resources > 0 {
		counts = append(counts, term.Count(resources, "resource"))
	}
	if others > 0 {
		counts = append(counts, term.Count(others, "other document"))
	}
	sentence := report.Join(counts, "and") + " in " + report.Code(path) + "."
	if resources > 0 {
		sentence += " To compare resources, name them after OLD and NEW."
	}
	return sentence
}

func (o *options) readResources(policies string, in *given) (resources input.Input, err error) {
	paths := o.paths[2:]
	all, err := o.readFiles(in, paths...)
	if err != nil || len(paths) == 0 {
		return resources, err
	}
	resources.Sorted = sorting.Sort(all, policies)
	in.missed = append(in.missed, resources.Missed...)
	if others := len(resources.LeftOut) - len(resources.Missed); others > 0 {
		in.leftOut = append(in.leftOut, term.Count(others, "document")+" for other tools among the resources.")
	}
	if hasPiece(resources, report.SourcePolicy) {
		in.leftOut = append(in.leftOut, "The policies among the resources. Only those of OLD and NEW count.")
	}
	if !hasPiece(resources, report.SourceRequest) && len(resources.Missed) == 0 {
		return resources, cli.Fail("There is no resource in %s.", strings.Join(paths, ", "))
	}
	return resources, nil
}

// joinClusters returns an input with the cluster texts of several, one after the other.
func joinClusters(all ...input.Input) (joined input.Input) {
	for _, in := range all {
		if in.Scenario.Cluster == "" {
			continue
		}
		if joined.Scenario.Cluster != "" {
			joined.Scenario.Cluster += "---\n"
		}
		above := strings.Count(joined.Scenario.Cluster, "\n")
		for _, piece := range in.Pieces {
			if piece.Source == report.SourceCluster {
				piece.AtLine += above
				joined.Pieces = append(joined.Pieces, piece)
			}
		}
		joined.Scenario.Cluster += in.Scenario.Cluster
	}
	return joined
}
