package chart

import (
	"encoding/csv"
	"io"
	"iter"
	"strings"
)

// CSV writes samples exactly, as they come, with a column for each of the named runs.
// There must be a run, and all must sample the same generations.
func CSV(w io.Writer, names []string, runs []Samples) error {
	header := []string{"generation"}
	for _, name := range names {
		if strings.IndexAny(strings.TrimSpace(name), "=+-@") == 0 {
			name = "'" + name // A spreadsheet would run the name as a formula.
		}
		header = append(header, name)
	}
	var text strings.Builder
	if err := csv.NewWriter(&text).WriteAll([][]string{header}); err != nil {
		return err
	}
	var others []func() (Sample, error, bool)
	for _, run := range runs[1:] {
		next, stop := iter.Pull2(run)
		defer stop()
		others = append(others, next)
	}
	row := []byte(text.String()) // The header waits for the first row, so a run that cannot start writes nothing.
	for s, err := range runs[0] {
		if err != nil {
			return err
		}
		row = append(s.Generation.Append(row, 10), ',')
		row = s.Population.Append(row, 10)
		for _, next := range others {
			s, err, _ := next()
			if err != nil {
				return err
			}
			row = s.Population.Append(append(row, ','), 10)
		}
		row = append(row, '\n')
		if _, err := w.Write(row); err != nil {
			return err
		}
		row = row[:0]
	}
	return nil
}
