import pytest

TRIANGLE = {"a-b": 1, "b-c": 1, "a-c": 1}
WEIGHTED = {"a-b": 0.5, "b-c": 2, "a-c": 1200.25}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "gephi.csv",
            "Source,Target,Type,Id,Label\na,b,Directed,0,\nb,c,Directed,1,\nc,a,Directed,2,\n",
        ),
        ("bare.csv", "a,b\nb,c\nc,a"),
        ("named.csv", "person1,person2\na,b\nb,c\nc,a\n"),
        ("friends.csv", "name,friend\na,b\nb,c\nc,a\n"),
        ("neo4j.csv", ":START_ID,:END_ID,:TYPE\na,b,KNOWS\nb,c,KNOWS\nc,a,KNOWS\n"),
        ("r.csv", '"","V1","V2"\n"1","a","b"\n"2","b","c"\n"3","c","a"\n'),
        ("r.txt", '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n"3" "c" "a"\n'),
        ("pandas.csv", ",from_id,to_id\n0,a,b\n1,b,c\n2,c,a\n"),
        ("snap.txt", "A title\n# Nodes: 3, Edges: 3\n# FromNodeId\tToNodeId\na\tb\nb\tc\nc\ta\n"),
        ("out.konect", "% sym unweighted\n% 3 3 3\na b\nb c\nc a\n"),
        ("netzschleuder.csv", "# source, target\na,b\nb,c\nc,a\n"),
        ("networkx.edgelist", "a b {}\nb c {}\nc a {}\n"),
        ("spaced.txt", "  a   b\n# a remark\n  b   c \n\n  c   a\n"),
        ("times.txt", "a b 1082040961\nb c 1082155839\nc a 1082414391\n"),
        ("excel.csv", "sep=;\nMy network;\n;\n FROM ; To \na;b\n;\nb ;c\nc; a\n;\n"),
        ("export.csv", "Exported,Monday\nBy,us\nsource,target\na,b\nb,c\nc,a\n"),
        ("joined.csv", "source,target\na,b\nsource,target\nb,c\nc,a\n"),
        ("matrix.csv", ";a;b;c\na;0;1;1\nb;1;0;1\nc;1;1;0\n"),
    ],
)
def test_edge_tables_as_tools_write_them(read, edges, name, text):
    graph = read({name: text})
    assert edges(graph) == TRIANGLE
    assert sorted(graph.ids) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("e.csv", "weight,target,source\n0.5,b,a\n2,c,b\n1200.25,a,c\n"),
        ("e.csv", "source;target;weight\na;b;0,5\nb;c;2\nc;a;1.200,25\n"),
        ("e.csv", "a;b;0,5\nb;c;2\nc;a;1 200,25\n"),
        ("e.csv", 'source,target,value\na,b,.5\nb,c,2e0\nc,a,"1,200.25"\nTotal,,1202.75\n'),
        ("e.ncol", "a b 0.5\nb c 2\nc a 1200.25\nb a 0.1\n"),
        ("e.txt", "a b {'weight': 0.5, 'k': 1}\nb c {'weight': 2}\nc a {'weight': 1200.25}\n"),
    ],
)
def test_weights(read, edges, name, text):
    assert edges(read({name: text})) == WEIGHTED


def test_an_edge_with_no_weight_above_weighted_ones_is_not_a_title(read, edges):
    assert edges(read({"e.txt": "1 2\n3 4 0.5\n5 6 2\n"})) == {"1-2": 1, "3-4": 0.5, "5-6": 2}


def test_a_first_edge_whose_ends_never_recur_is_not_a_header(read):
    assert read({"e.csv": "p1,p2\np3,p4\np4,p5\n"}).edge_count == 3


def test_hashtags_are_not_comments(read, edges):
    assert edges(read({"e.csv": "#a,#b\n#b,#c\n"})) == {"#a-#b": 1, "#b-#c": 1}


def test_ids_stay_text(read):
    graph = read({"e.csv": "source,target\n007,7\n7,NA\nNA,7.0\nnull,'=1+1\n"})
    assert list(graph.ids) == ["007", "7", "NA", "7.0", "null", "=1+1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, ending):
    text = ending.join(["source,target", "Zoë,Müller", "Müller,d’Été"])
    assert list(read({"e.csv": text.encode(encoding)}).ids) == ["Zoë", "Müller", "d’Été"]


def test_rows_typed_by_hand_may_stop_early(read, classes):
    graph = read({"n.csv": "id,class\na,x\nb\nc\nd\ne\nf,y\ng"})
    assert classes(graph) == dict.fromkeys("abcdefg") | {"a": "x", "f": "y"}


def test_cells_may_be_long_and_span_lines(read):
    long = "word " * 40_000
    graph = read({"n.csv": f'id,abstract\na,"{long}"\nb,"two, ""quoted""\n# lines"\nc,x\n'})
    assert list(graph.attributes["abstract"]) == [long.strip(), 'two, "quoted"\n# lines', "x"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("source,target,weight\na,b,1\n\nb,c,-2\n", ["row 4", "'-2'", "negative"]),
        ("source,target,weight\na,b,1\nb,c,heavy\n", ["row 3", "'heavy'", "not a number"]),
        ("source,target,weight\na,b,1\nb,c,inf\n", ["row 3", "'inf'"]),
        ("source\ttarget\tweight\na\tb\t1,234\nb\tc\t7\n", ["row 2", "decimal comma"]),
        ("source,target\na,b\nb,\nc,a\n", ["row 3", "nothing in column 'target'"]),
        ("source,target,weight\na,b,1\nb,c,1\nc,d", ["row 4", "truncated"]),
        ('id,title\na,one\nb,"cut off', ["row 3", "truncated"]),
        ('id,title\na,"open\nb,two\nc,"three"\n', ["line 2", "never closed"]),
        ("id,title,class\na,one,x\nb,two, and more,y\nc,three,x\n", ["row 3", "more cells"]),
        ("Nodes\n\nid,class\na,x\nb,y\na,x\n", ["row 6", "duplicate id 'a'", "row 4"]),
        ("id,class\na,x\n,y\nc,x\n", ["row 3", "blank"]),
        ("id,class\na,x\nb,y\nc,z\nd,w\n", ["'class'", "4 different values", "row 2"]),
        ("id,class,split\na,x,train\nb,x,trian\n", ["row 3", "'trian'"]),
        ("id,class\n", ["no rows"]),
        (" \n", ["empty"]),
    ],
)
def test_faults_name_the_file_the_row_and_the_cause(refusal, text, expected):
    message = refusal({"mine.csv": text})
    assert all(part in message for part in ["mine.csv", *expected]), message
