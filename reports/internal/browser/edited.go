package browser

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
)

// chromiumHeader is the second line of every PDF that Chromium prints. Other programs write their own.
const chromiumHeader = "\n%\xd3\xeb\xe9\xe1\n"

// checksumLabel stands before the checksum in the signature of a PNG. Those of version 0.1.0 have none.
const checksumLabel = " Checksum "

// pixelChecksum returns the end of a PNG's signature.
func pixelChecksum(png []byte) string {
	_, pixels, _ := bytes.Cut(png, []byte("IDAT"))
	return fmt.Sprintf("%s%08x", checksumLabel, crc32.ChecksumIEEE(pixels))
}

// IsEdited reports whether another program has saved a PDF or a PNG of ours, as after somebody has
// annotated it. Such a file still has our signature, so that alone does not make it safe to replace.
func IsEdited(path string) bool {
	data, err := os.ReadFile(path)
	switch {
	case err != nil:
		return false
	case bytes.HasPrefix(data, []byte("%PDF")):
		// An editor either writes the whole file anew, or appends its changes and a second end marker.
		isRewritten := !bytes.HasPrefix(data[min(len("%PDF-1.4"), len(data)):], []byte(chromiumHeader))
		return isRewritten || bytes.Count(data, []byte("%%EOF")) > 1
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return bytes.Contains(data, []byte(checksumLabel)) && !bytes.Contains(data, []byte(pixelChecksum(data)))
	}
	return false
}
