package delta

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const copyAgain = "copy the table's whole folder again"

var (
	localScheme = regexp.MustCompile(`^file:/+`)
	otherScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:/`)
)

// decodePath gives each file one spelling, as a later action may write its URI in another way.
// A file under the folder base gets a path relative to that.
func decodePath(base, uri string) string {
	decoded, err := url.PathUnescape(uri)
	if err != nil {
		decoded = uri // a bare %, which can only be itself
	}
	decoded = localScheme.ReplaceAllString(decoded, "/")
	if otherScheme.MatchString(decoded) {
		return decoded
	}
	return strings.TrimPrefix(path.Clean(decoded), base+"/")
}

// locate returns the real path of a file that the log names. The log is someone else's, so it may not lead out of the table.
func locate(table, name string) (string, error) {
	outside := fmt.Errorf("%s is outside the table's folder: make a whole copy with DEEP CLONE, and load that", name)
	if otherScheme.MatchString(name) || !filepath.IsLocal(name) {
		return "", outside
	}
	found, err := filepath.EvalSymlinks(filepath.Join(table, name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s is missing: %s", name, copyAgain)
	case err != nil:
		return "", err
	case !strings.HasPrefix(found, table+"/"):
		return "", outside
	}
	if info, err := os.Stat(found); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", fmt.Errorf("%s is empty, or not a file: %s", name, copyAgain)
	}
	return found, nil
}
