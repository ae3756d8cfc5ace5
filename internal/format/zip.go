package format

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

// openZip returns the text of the archive's one pattern.
func (u *unpacker) openZip(source io.Reader, layers int) (*text, error) {
	data, err := u.readArchive(source)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // No member is written to disk, so any path is safe.
		return nil, damaged("zip", err)
	}
	if slices.ContainsFunc(archive.File, isOfficePart) {
		return nil, syntaxError(errors.New("it is a workbook or a document, not a pattern file: save it as CSV or plain text"))
	}
	likely, notes := sortMembers(archive.File)
	if len(likely) == 1 && len(notes) == 0 {
		return u.openMember(likely[0], layers)
	}
	for _, members := range [][]*zip.File{likely, notes} {
		in, err := u.onlyPattern(members, layers)
		if in != nil || err != nil {
			return in, err
		}
	}
	return nil, syntaxError(errors.New("the zip archive holds no pattern"))
}

// readArchive reads a whole archive into memory, since its table of contents is at the end.
func (u *unpacker) readArchive(source io.Reader) ([]byte, error) {
	share := budget.Zip.Of(u.memory.Limit())
	data, err := io.ReadAll(io.LimitReader(source, min(share, maxZip)+1))
	size := int64(len(data))
	switch {
	case err != nil:
		return nil, err
	case size > share:
		return nil, u.memory.Exceeded()
	case size > maxZip:
		return nil, tooLarge("the zip archive is over %d GiB: unzip it first", maxZip>>30)
	}
	return data, u.memory.Reserve(size)
}

// isOfficePart reports whether a member shows the archive to be an .xlsx, .docx, .ods or .odt file.
func isOfficePart(member *zip.File) bool {
	return member.Name == "[Content_Types].xml" || member.Name == "mimetype"
}

// sortMembers leaves out the files that often come with a pattern, such as readmes
// and scripts. It lists .txt files apart: most are notes, so they are tried last.
func sortMembers(members []*zip.File) (likely, notes []*zip.File) {
	skipped := []string{".doc", ".htm", ".html", ".rule", ".table", ".tree", ".colors", ".icons", ".lua", ".py", ".pl"}
	for _, member := range members {
		name := strings.ToLower(strings.ReplaceAll(member.Name, `\`, "/"))
		base := path.Base(name)
		switch {
		case strings.HasSuffix(name, "/"), strings.Contains(name, "__macosx/"), strings.HasPrefix(base, "."),
			strings.HasPrefix(base, "readme"), slices.Contains(skipped, path.Ext(base)):
		case path.Ext(base) == ".txt":
			notes = append(notes, member)
		default:
			likely = append(likely, member)
		}
	}
	return likely, notes
}

// onlyPattern returns the text of the one member that is a pattern, or nil if none is.
func (u *unpacker) onlyPattern(members []*zip.File, layers int) (found *text, err error) {
	const mostNamed = 5 // in the error, which should stay short
	var names []string
	for _, member := range members {
		in, err := u.openMember(member, layers)
		if err != nil {
			return nil, err
		}
		_, err = detect(in, "")
		if errors.Is(in.err, pattern.ErrTooLarge) {
			return nil, in.err
		}
		if err != nil && in.err == nil {
			continue // The member is readable, but it is no pattern.
		}
		if len(names) == mostNamed {
			names = append(names, "...")
			break
		}
		found = in
		names = append(names, excerpt(member.Name))
	}
	if len(names) > 1 {
		return nil, fmt.Errorf("the zip archive holds several patterns (%s): unzip it and choose one", strings.Join(names, ", "))
	}
	return found, nil
}

func (u *unpacker) openMember(member *zip.File, layers int) (*text, error) {
	const encrypted = 1 // bit 0 of the flags, in the zip specification
	if member.Flags&encrypted != 0 {
		return nil, fmt.Errorf("%s in the zip archive is encrypted: unzip it first", excerpt(member.Name))
	}
	if err := u.checkDecompressionLimit(member.UncompressedSize64); err != nil {
		return nil, err
	}
	inner, err := member.Open() // It reads from memory, so there is nothing to close.
	if errors.Is(err, zip.ErrAlgorithm) {
		// The numbers are those of the zip specification.
		method := cmp.Or(map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "zstd", 95: "xz", 98: "PPMd"}[member.Method], "an unusual method")
		return nil, syntaxError(fmt.Errorf("%s in the zip archive is compressed with %s: unzip it first", excerpt(member.Name), method))
	}
	if err != nil {
		return nil, damaged("zip", err)
	}
	return u.open(&layer{"zip", inner, u}, layers)
}
