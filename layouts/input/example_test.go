package input_test

import (
	"fmt"

	"github.com/frontier/frontier/layouts/input"
)

func ExampleDecode() {
	text, _ := input.Decode("saved-on-windows.lay", []byte("\xef\xbb\xbf%P.%\r\n"))
	fmt.Printf("%q\n", text)
	// Output: "%P.%\n"
}
