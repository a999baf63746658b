import pytest

from tests.support.sample_answers import require_language
from verifier import verify


@pytest.mark.slow
def test_c_function_receives_board_height(write_file):
    require_language("c")
    code = (
        "g(char**b,int h,char*s,int x,int y){int r=!*s;for(int j=0;j<h;j++)for(int i=0;b[j][i]&&!r;i++)"
        "if(b[j][i]==*s&&(x<0||abs(i-x)<2&abs(j-y)<2))b[j][i]=1,r=g(b,h,s+1,i,j),b[j][i]=*s;return r;}"
        "f(char*s,char**b,int h){return g(b,h,s,-1,0);}"
    )
    report = verify("boggle", write_file("a.c", code), size="1-3", seed=1, cases=12, jobs=2)
    assert report.verdict == "pass" and "word-board-height" in report.form
