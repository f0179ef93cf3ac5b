"""Small tables to copy the form from. The papers and people in them are made up."""

TEMPLATES = {
    "papers.csv": """id,title,abstract,references,topic
P1,Spectral filters on graphs,Filters are built from the graph Laplacian.,P2|P3,Graphs
P2,Random walks on graphs,A walk spreads labels along the edges.,P3,
P3,The graph Laplacian,,,
P4,Folding proteins,Proteins fold along an energy landscape.,P5|P6|outside-1,Biology
P5,Proteins in the cell,,P6,
P6,Networks of proteins,Interactions between proteins form a graph.,P3,
""",
    "nodes.csv": """id,name,class,age,city
1,Member 1,Red,34,Leeds
2,Member 2,,29,Leeds
3,Member 3,,41,York
4,Member 4,Blue,52,York
5,Member 5,,47,Leeds
6,Member 6,,,York
""",
    "edges.csv": """source,target,weight
1,2,3
1,3,1
2,3,2
3,4,1
4,5,2
4,6,3
5,6,1
""",
}
