f=lambda b,n,w,i=0,D=range(2,650):w==''or 1in(f(b,n,w[k:],i-d,k*[1,-1,n,-n]or[n//d])for d in D if~(k:=('.'+w[0]).find(b[(i-d)%(~n*~n//2):][:1]))*d)
