package roster

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/layouts/input"
)

// zipped returns a zip archive. A text that begins with "->" makes a link.
func zipped(files map[string]string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasPrefix(files[name], "->") {
			header.SetMode(fs.ModeSymlink)
		}
		file, _ := w.CreateHeader(header)
		_, _ = file.Write([]byte(files[name]))
	}
	_ = w.Close()
	return data.String()
}

func tarred(files map[string]string, more ...*tar.Header) string {
	var data bytes.Buffer
	packed := gzip.NewWriter(&data)
	w := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Mode: 0o400})
		_, _ = w.Write([]byte(files[name]))
	}
	for _, header := range more {
		_ = w.WriteHeader(header)
	}
	_ = w.Close()
	_ = packed.Close()
	return data.String()
}

var dueBFS = Rules{Defines: plays, Due: []string{"bfs.py"}, Independent: true}

func people(c *Class) string {
	var rows []string
	for _, s := range c.Students {
		rows = append(rows, fmt.Sprintf("%s|%s|%s|%s|%s", s.Name, s.ID, s.Agents[0].File, s.Status(), s.Reason()))
	}
	return strings.Join(rows, "\n")
}

func TestEachSitesDownloadReadsTheSameZippedOrNot(t *testing.T) {
	solved := map[string]string{"project/BFS.py": agent, "__MACOSX/project/._BFS.py": ""}
	for site, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"moodle": {map[string]string{
			"Ada Lovelace_101_assignsubmission_file_/bfs.py":                agent,
			"Ada Lovelace_101_assignsubmission_onlinetext_/onlinetext.html": "",
			"Zoë O'Neil_102_assignsubmission_file/work.tar.gz":              tarred(solved),
			"Bo_103_assignsubmission_file_bfs.py":                           agent,
			"Bo_104_assignsubmission_file_/outer.zip":                       zipped(map[string]string{"inner.zip": zipped(solved)}),
		}, "Ada Lovelace|101|bfs.py|entered|\nBo|103|bfs.py|entered|\nBo|104|outer/inner/project/BFS.py|entered|\nZoë O'Neil|102|work/project/BFS.py|entered|"},
		"canvas": {map[string]string{
			"lovelaceada_101_5001_bfs-2.py": "import my_util\n" + agent, "lovelaceada_101_5002_my_util.py": "",
			"hoppergrace_LATE_102_5003_p1_2_3.zip": zipped(solved),
			"van_rossum_103_text.html":             "",
			"twice_104_1_bfs.py":                   agent, "twice_104_2_bfs-1.py": agent + "#",
		}, "hoppergrace|102|p1_2_3/project/BFS.py|entered|handed in late\nlovelaceada|101|bfs.py|entered|\n" +
			"twice|104||ambiguous|its bfs.py may be 1/bfs.py or 2/bfs.py\nvan_rossum|103||no-agent|it holds no Python file, only text.html"},
		"classroom": {map[string]string{
			"hw-1-submissions/hw-1-ada/bfs.py": agent, "hw-1-submissions/hw-1-ada/.git/HEAD": "", "hw-1-submissions/hw-1-ada-l/src/bfs.py": agent,
		}, "ada|ada|bfs.py|entered|\nada-l|ada-l|src/bfs.py|entered|"},
		"wrapped": {map[string]string{
			"a/b/ada/bfs.py": agent, "a/b/bo.zip": zipped(map[string]string{`windows\bfs.py`: agent}), "a/b/cy/bfs.py": agent,
		}, "ada||bfs.py|entered|\nbo||bo/windows/bfs.py|entered|\ncy||bfs.py|entered|"},
	} {
		t.Run(site, func(t *testing.T) {
			class(t, map[string]string{"in.zip": zipped(test.files), "in.tgz": tarred(test.files)})
			for name, text := range test.files {
				write(t, map[string]string{"in/" + name: text})
			}
			var digests []string
			for _, ref := range []string{"in", "in.zip", "in.tgz"} {
				c := read(t, ref, dueBFS)
				if got := people(c); got != test.want {
					t.Errorf("%s:\n%s\nwant\n%s", ref, got, test.want)
				}
				digests = append(digests, c.Students[0].Files.Digest)
			}
			if len(slices.Compact(digests)) != 1 {
				t.Errorf("one submission has the digests %q", digests)
			}
		})
	}
}

func TestAZipOfWindowsHasItsOwnEncoding(t *testing.T) {
	class(t, map[string]string{"in.zip": zipped(map[string]string{"Andr\x82/bfs.py": agent, "bo/bfs.py": agent})})
	if got := summary(read(t, "in.zip", dueBFS)); got != "André/bfs.py bo/bfs.py" {
		t.Error(got)
	}
}

func TestABadArchiveIsRefusedForItsStudentAlone(t *testing.T) {
	good := map[string]string{"bfs.py": agent}
	deep := zipped(good)
	for range deepestArchive {
		deep = zipped(map[string]string{"again.zip": deep})
	}
	many := slices.Repeat([]*tar.Header{{Name: "d/", Typeflag: tar.TypeDir}}, mostFiles)
	class(t, map[string]string{"a/b/in.zip": zipped(map[string]string{
		"absolute.zip":       zipped(map[string]string{"/evil.py": "", "bfs.py": agent}),
		"climbs.zip":         zipped(map[string]string{"../../../../evil.py": "", "bfs.py": agent}),
		"deep.zip":           deep,
		"fine.zip":           zipped(good),
		"hard.tar.gz":        tarred(good, &tar.Header{Name: "x", Typeflag: tar.TypeLink, Linkname: "bfs.py"}),
		"huge.tar.gz":        tarred(good, &tar.Header{Name: "x", Size: mostBytes + 1}),
		"inner/bfs.py":       agent,
		"inner/../../evil":   "",
		"linked/bfs.py":      "->notes.txt",
		"many.tgz":           tarred(good, many...),
		"spare/bfs.py":       agent,
		"spare/broken.zip":   "junk",
		"virtual/bfs.py":     agent,
		"virtual/venv/bin/p": "->python",
	})})
	root, _ := os.Getwd()
	t.Chdir("a/b")
	want := `absolute|||refused|the path /evil.py leaves its archive
climbs|||refused|the path ../../../../evil.py leaves its archive
deep|||refused|its archives lie more than 3 deep within each other
fine||fine/bfs.py|entered|
hard|||refused|x is a link
huge|||refused|it holds more than 256 MiB or 10000 files
inner|||refused|the path inner/../../evil leaves its archive
linked|||refused|bfs.py is a link
many|||refused|it holds more than 256 MiB or 10000 files
spare||bfs.py|entered|
virtual||bfs.py|entered|`
	if got := people(read(t, "in.zip", dueBFS)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if strings.HasPrefix(entry.Name(), "evil") || entry.Type()&fs.ModeSymlink != 0 {
			t.Errorf("%s was written", path)
		}
		return nil
	})
}

func TestAnEarlierDownloadIsRemovedUnlessItWasEdited(t *testing.T) {
	version := func(text string) map[string]string {
		return map[string]string{"in/ada.zip": zipped(map[string]string{"bfs.py": agent + text}), "in/bo.zip": zipped(map[string]string{"bfs.py": agent + text})}
	}
	class(t, version("# 1"))
	first := read(t, "in", dueBFS)
	ada, bo := first.Students[0], first.Students[1]
	write(t, map[string]string{ada.Path(ada.Agents[0]): agent + "# mended"})
	if read(t, "in", dueBFS).Students[0].Files.Digest == ada.Files.Digest {
		t.Error("the teacher's edit does not count")
	}
	write(t, version("# 2"))
	read(t, "in", dueBFS)
	if source(ada.Path(ada.Agents[0])) != agent+"# mended\n" || source(bo.Path(bo.Agents[0])) != "" {
		t.Error("want the edited version kept, and the other removed")
	}
}

func TestTheRosterDecides(t *testing.T) {
	class(t, map[string]string{
		"in/ada/one.py": agent, "in/ada/src/two.py": agent + "#", "in/bo/a.py": agent, "in/cy/a.py": agent, "in/di/a.py": agent, "in/ed/a.py": agent,
	})
	rules := Rules{Defines: plays}
	read(t, "in", rules)
	// As a French Excel saves it, with a column added, a row deleted and a row added.
	write(t, map[string]string{"out/roster.csv": "student;id;file;status;reason;submission;group\r\n" +
		"Ad\xe9le;007;TWO.py;ambiguous;its agent may be one.py or src/two.py;from ada;A\r\nbo;;gone.py;entered;;from bo;B\r\ndi;;a.py;entered;;from di;\r\ned;;skip;entered;;from ed;\r\nFay;9;;;;;C\r\n"})
	write(t, map[string]string{"in/di/b.py": agent})
	_ = os.Remove("in/di/a.py")
	for range 2 {
		if got, want := summary(read(t, "in", rules)), "Adéle/src/two.py bo(refused) cy(skipped) di/b.py ed(skipped) Fay(absent)"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		want := "student;id;file;status;reason;submission;group\nAdéle;007;TWO.py;entered;;from ada;A\n" +
			"bo;;gone.py;refused;the roster names gone.py, and it has no such program;from bo;B\ncy;;skip;skipped;the roster leaves it out;from cy;\n" +
			"di;;b.py;entered;;from di;\ned;;skip;skipped;the roster leaves it out;from ed;\nFay;9;;absent;nothing was handed in;none: Fay 9;C\n"
		if got := source("out/roster.csv"); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
	write(t, map[string]string{"in/Fay/a.py": agent})
	if fay := student(t, read(t, "in", rules), "Fay"); fay.ID != "9" || fay.Status() != Entered || strings.Count(source("out/roster.csv"), "\nFay") != 1 {
		t.Errorf("a late submission does not take its row:\n%s", source("out/roster.csv"))
	}
}

func TestTheRosterNamesAFileForWhatIsDue(t *testing.T) {
	class(t, map[string]string{"in/ada/bfs.py": agent, "in/ada/a_star.py": agent, "in/bo/bfs.py": agent, "in/bo/astar.py": agent, "out/roster.csv": "student,file\nada,a_star.py\n"})
	ada := student(t, read(t, "in", Rules{Due: []string{"bfs.py", "astar.py"}}), "ada")
	if got := fmt.Sprint(ada.Agents); got != "[{bfs.py bfs.py ada/bfs.py entered } {astar.py a_star.py ada/a_star.py entered }]" {
		t.Error(got)
	}
}

func TestARostersDecimalsAndRulesChangeNoStudent(t *testing.T) {
	class(t, map[string]string{"in/ada/a.py": agent, "in/bo/a.py": agent,
		"out/roster.csv": "```csv\nstudent,id,file\n---,---,---\nada,1001.0,\nbo,007,\nCy,\"1003,00\",\nDi,12.05,\n```\n"})
	for range 2 {
		var got []string
		for _, s := range read(t, "in", Rules{Defines: plays}).Students {
			got = append(got, s.Name+" "+s.ID)
		}
		if got, want := strings.Join(got, ", "), "ada 1001, bo 007, Cy 1003, Di 12.05"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnAccentMatchesWhetherItIsJoinedOrApart(t *testing.T) {
	joined, apart := strings.NewReplacer("É", "\u00e9"), strings.NewReplacer("É", "e\u0301")
	for _, spell := range [][2]*strings.Replacer{{joined, apart}, {apart, joined}} {
		onDisk, typed := spell[0].Replace, spell[1].Replace
		class(t, map[string]string{onDisk("in/zoÉ/Étoile.py"): agent, onDisk("in/zoÉ/other.py"): agent + "#", "in/bo/a.py": agent})
		if got := student(t, read(t, "in", Rules{Due: []string{typed("Étoile.py")}}), onDisk("zoÉ")).Status(); got != Entered {
			t.Errorf("the file that is due is %s", got)
		}
		_ = os.RemoveAll("out")
		write(t, map[string]string{"out/roster.csv": typed("student,id,file,submission\nzoÉ,7,Étoile.py,from zoÉ\nbo,,,from bo\n")})
		zoe := student(t, read(t, "in", Rules{Defines: plays}), typed("zoÉ"))
		if zoe.ID != "7" || zoe.Agents[0].File != onDisk("Étoile.py") {
			t.Errorf("the roster's row does not count: %+v", zoe)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add([]byte(zipped(map[string]string{"a/bfs.py": agent, "../x": "", "b.zip": zipped(map[string]string{"bfs.py": agent})})))
	f.Add([]byte(tarred(map[string]string{"a_1_2_bfs.py": agent, "c/d/": ""})))
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		write(t, map[string]string{filepath.Join(dir, "in.zip"): string(data)})
		students, _ := New(filepath.Join(dir, "out")).Add(filepath.Join(dir, "in.zip"), dueBFS)
		for _, s := range students {
			if s.Status() != Entered && s.Reason() == "" {
				t.Errorf("%s is %s without a reason", s.Name, s.Status())
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) > 2 {
			t.Errorf("something was written beside the archive: %v", entries)
		}
	})
}

// readTwice holds that the roster which a class is saved with changes nobody when it is read back.
func readTwice(t *testing.T, ref string) *Class {
	t.Helper()
	first := read(t, ref, dueBFS)
	saved := source("out/roster.csv")
	second := read(t, ref, dueBFS)
	if people(first) != people(second) || source("out/roster.csv") != saved {
		t.Fatalf("the class is first\n%q\n%q\nand then\n%q\n%q", people(first), saved, people(second), source("out/roster.csv"))
	}
	for _, s := range first.Students {
		if s.Name+s.ID == "" || s.Status() != Entered && s.Reason() == "" {
			t.Errorf("a student lacks a name or a reason: %q", people(first))
		}
	}
	return first
}

// FuzzDownloadNames holds that whatever two entries of a download are called, the student beside them is entered.
func FuzzDownloadNames(f *testing.F) {
	f.Add("Ada L_101_assignsubmission_file_/bfs.py", "Bo_103_assignsubmission_file_bfs.py")
	f.Add("ada_LATE_101_5001_bfs-2.py", "ada_101_5002_bfs (1).py")
	f.Add("van_r_103_text.html", "Andr\xe9/BFS.py")
	f.Add("=1+1.py.txt", "007/src/bfs.py")
	f.Fuzz(func(t *testing.T, first, second string) {
		const bystander = "Zed_9_assignsubmission_file_/bfs.py"
		if strings.Contains(strings.ToLower(first+second), "zed") {
			return
		}
		class(t, map[string]string{"in.zip": zipped(map[string]string{first: agent, second: agent + "#", bystander: agent + "##"})})
		if _, err := New("out").Add("in.zip", dueBFS); err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		if got := people(readTwice(t, "in.zip")); !strings.Contains(got, "Zed|9|bfs.py|entered|") {
			t.Errorf("the class is %q", got)
		}
	})
}

// FuzzRoster holds that a roster is refused as bad input, or else loses no student who has handed something in.
func FuzzRoster(f *testing.F) {
	f.Add("student;id;file;status;reason;submission;group\r\nAd\xe9le;007;TWO.py;ambiguous;;from ada;A\r\nbo;;skip;;;from bo;\r\nFay;9;;;;;C\r\n")
	f.Add("Class of 2026\nstudent,id,file\n---,---,---\nada,1001.0,\"one.py; two.py\"\nCy,\"1003,00\",\n")
	f.Add("student\tfile\tsubmission\n'=Di\t-\tnone: Di\n")
	handedIn := f.TempDir()
	write(f, map[string]string{handedIn + "/ada/one.py": agent, handedIn + "/ada/src/two.py": agent + "#", handedIn + "/bo/bfs.py": agent})
	f.Fuzz(func(t *testing.T, text string) {
		class(t, map[string]string{"out/roster.csv": text})
		if _, err := New("out").Add(handedIn, dueBFS); err != nil {
			if _, refused := errors.AsType[*input.Error](err); !refused {
				t.Fatal(err)
			}
			return
		}
		c := readTwice(t, handedIn)
		for _, key := range []string{"ada", "bo"} {
			if !slices.ContainsFunc(c.Students, func(s *Student) bool { return s.Key == key }) {
				t.Errorf("%s is missing from %q", key, people(c))
			}
		}
	})
}

func TestATitleOfSeveralCellsIsNoStudent(t *testing.T) {
	for _, title := range []string{"Class of 2026", "Class of 2026,Group A", "Class of 2026,,,spring"} {
		class(t, map[string]string{"in/ada/bfs.py": agent, "in/bo/bfs.py": agent + "#", "out/roster.csv": title + "\nCy,s103\nstudent,id,file\n"})
		if got := people(readTwice(t, "in")); strings.Contains(got, "Class") || !strings.Contains(got, "Cy|s103||absent") {
			t.Errorf("under %q, the class is %q", title, got)
		}
	}
}
