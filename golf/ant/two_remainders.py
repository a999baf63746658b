f=lambda b,w,i=-1,D=range(343):w==''or 1in(f(b,w[k:],j,k*[1,-1,n,-n]or[n//d])for d in D if~(k:=('.'+w[0]).find(b[~(j:=i+d)%(n:=len(b))][j%~n-j%n]))*d)
